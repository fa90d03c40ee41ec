// The members of Object, String, Math and Class, which a TypeScript midlet has from JavaScript or as functions.
import { OBJECT, STRING } from '#jvm/classfile/descriptors';
import { NULL } from '#jvm/ir/types';
import { Check } from '../analysis/checks';
import { type Call, type Expression, TIME, isPure } from '../tree';
import type { ExpressionWriter } from './expressions';
import { escaped, quoted } from './identifiers';

/** The methods of String that JavaScript's strings have under these names, with the same meaning. */
const SAME_AS_JAVASCRIPT: Readonly<Record<string, string>> = {
  'endsWith(String)': 'endsWith',
  'startsWith(String)': 'startsWith',
  'indexOf(String)': 'indexOf',
  'indexOf(String,I)': 'indexOf',
  'lastIndexOf(String)': 'lastIndexOf',
  'toLowerCase()': 'toLowerCase',
  'toUpperCase()': 'toUpperCase',
  'concat(String)': 'concat',
};
/** These differ only in what they throw. */
const SAME_UNLESS_CHECKED: Readonly<Record<string, string>> = {
  'charAt(I)': 'charCodeAt',
  'substring(I)': 'substring',
  'substring(I,I)': 'substring',
};

/** The text that Java makes of a value of some type. With `isInTemplate`, JavaScript's own conversion is left to act. */
export function textOf(
  writer: ExpressionWriter,
  value: Expression,
  type: string,
  isInTemplate = false,
): string {
  const { file } = writer;
  if (type === 'C')
    return value.kind === 'constant'
      ? quoted(String.fromCharCode(Number(value.value)))
      : `String.fromCharCode(${writer.write(value.kind === 'operation' && value.operator === 'toChar' ? value.operands[0] : value, 'I', 'wrapped')})`;
  if (type === 'F' || type === 'D')
    return `${file.className(file.analyses.program.loader.load(type === 'F' ? 'java/lang/Float' : 'java/lang/Double'), true)}.toString(${writer.write(value)})`;
  if (type === '[C') return `${file.midp('Strings')}.fromChars(${writer.write(value)})`;
  if (type === OBJECT && value.type !== STRING)
    return `${file.midp('Java')}.stringOf(${writer.write(value)})`;
  const text = writer.write(value, type === 'Z' || type === 'I' ? type : undefined);
  return isInTemplate ? text : `String(${text})`;
}

export function template(writer: ExpressionWriter, pieces: readonly Expression[]): string {
  const parts = pieces.map(({ type, operands: [value] }) => {
    if (value.kind === 'constant' && (typeof value.value === 'string' || type === 'C'))
      return { text: type === 'C' ? String.fromCharCode(Number(value.value)) : String(value.value) };
    return `\${${textOf(writer, value, type, true)}}`;
  });
  // Neighbouring constants are escaped together, since `$` and `{` may meet.
  const joined = parts.reduce<typeof parts>((all, part) => {
    const last = all.at(-1);
    if (typeof part === 'object' && typeof last === 'object') last.text += part.text;
    else all.push(part);
    return all;
  }, []);
  return `\`${joined.map((part) => (typeof part === 'object' ? escaped(part.text, '`') : part)).join('')}\``;
}

function stringCall(writer: ExpressionWriter, call: Call): string {
  const { method, operands, how } = call;
  const { name, signature } = method;
  const [first] = signature.parameters;
  const values = operands.map((each, at) =>
    writer.write(each, signature.parameters[how === 'virtual' ? at - 1 : at] ?? STRING),
  );
  const [self, ...rest] = values;
  const strings = (member: string): string => `${writer.file.midp('Strings')}.${member}(${values.join()})`;
  if (name === 'valueOf' && operands.length === 1) return textOf(writer, operands[0], first);
  if (how !== 'virtual')
    return first === undefined
      ? "''"
      : first === STRING
        ? self
        : first.startsWith('L')
          ? `${self}.toString()`
          : strings(first === '[B' ? 'fromBytes' : 'fromChars');
  const key = `${name}(${signature.parameters.map((type) => (type === STRING ? 'String' : type)).join()})`;
  const same =
    SAME_AS_JAVASCRIPT[key] ?? (writer.needs(Check.TEXT_INDEX, call) ? undefined : SAME_UNLESS_CHECKED[key]);
  if (same !== undefined) return `${self}.${same}(${rest.join()})`;
  if (name === 'length' || name === 'isEmpty')
    return name === 'length' ? `${self}.length` : `(${self}.length === 0)`;
  if (name === 'toString' || name === 'intern') return self;
  if (name === 'equals')
    return writer.needs(Check.NULL, call) && operands[0].kind !== 'constant'
      ? `${writer.file.midp('Java')}.equals(${values.join()})`
      : `(${self} === ${[STRING, OBJECT, NULL].includes(operands[1].type) ? rest[0] : `(${rest[0]} as Object)`})`;
  const letters = (): string[] =>
    operands
      .slice(1)
      .map((each, at) => (at === 0 || name === 'replace' ? textOf(writer, each, 'C') : rest[at]));
  if (name === 'indexOf' || key === 'lastIndexOf(I)') return `${self}.${name}(${letters().join()})`;
  return name === 'replace' && !letters()[1].includes('$') && operands[2].kind === 'constant'
    ? `${self}.replaceAll(${letters().join()})`
    : strings(name);
}

function objectCall(writer: ExpressionWriter, { method: { name }, operands, how }: Call): string {
  const { file } = writer;
  if (how === 'new') return '({})';
  const [self, other] = operands.map((each, at) =>
    writer.write(each, name === 'wait' && at === 1 ? TIME : undefined),
  );
  if (name === 'getClass') return writer.reflect(`of(${self})`);
  if (/^(wait|notify)/.test(name)) return `${file.midp(name)}(${[self, other ?? []].flat().join()})`;
  if (how === 'virtual')
    return `${file.midp('Java')}.${name === 'toString' ? 'stringOf' : name}(${[self, other ?? []].flat().join()})`;
  const hash = (): string =>
    `${file.className(file.analyses.program.loader.load('java/lang/System'), true)}.identityHashCode(${self})`;
  return name === 'equals'
    ? `(${self} === ${other})`
    : name === 'hashCode'
      ? hash()
      : `\`\${${writer.reflect(`of(${self})`)}.getName()}@\${${hash()}.toString(16)}\``;
}

function mathCall(writer: ExpressionWriter, { method, operands, type }: Call): string {
  const values = operands.map((each) => writer.write(each, type)).join();
  if (
    type === 'J' ||
    method.name.startsWith('to') ||
    (method.name === 'abs' && type === 'I' && writer.file.analyses.magnitudes.of(operands[0]) > 2 ** 31)
  )
    return `${writer.file.midp('Java')}.${method.name}(${values})`;
  return `Math.${method.name}(${values})`;
}

/** A name from the root needs no class, and neither does one in a class of the unnamed package. */
function resourceCall(writer: ExpressionWriter, { operands: [type, name] }: Call): string | undefined {
  const start = name.kind === 'concat' ? name.operands[0]?.operands[0] : name;
  const isFromRoot = start?.kind === 'constant' && String(start.value).startsWith('/');
  const object = type.kind === 'call' && type.method.name === 'getClass' ? type.operands[0] : undefined;
  const isPlain =
    type.kind === 'class' ||
    (object !== undefined &&
      (isPure(object) || (object.kind === 'call' && object.method.isApi && object.operands.length === 0)));
  const owner = writer.file.analyses.program.classOf(
    type.kind === 'class' ? type.named : (object?.type ?? ''),
  );
  return isPlain && (isFromRoot || owner?.file === null || owner?.packageName === '')
    ? `${writer.file.midp('getResourceAsStream')}(${writer.write(name, STRING)})!`
    : undefined;
}

/** Undefined for a call that is written as it is in Java. */
export function libraryCall(writer: ExpressionWriter, call: Call): string | undefined {
  const { method, operands, how } = call;
  const [last, type] = [operands.at(-1)!, method.signature.parameters.at(-1)!];
  switch (method.owner.name) {
    case 'java/lang/String':
      return stringCall(writer, call);
    case 'java/lang/Object':
      return objectCall(writer, call);
    case 'java/lang/Math':
      return mathCall(writer, call);
    case 'java/lang/Class': {
      const direct = method.name === 'getResourceAsStream' ? resourceCall(writer, call) : undefined;
      const values = (): string[] => operands.map((each) => writer.write(each));
      if (direct !== undefined || how === 'static')
        return direct ?? writer.reflect(`forName(${values()[0]})`);
      const [self, ...rest] = values();
      return `${self}.${method.name}(${rest.join()})${method.name === 'getResourceAsStream' ? '!' : ''}`;
    }
  }
  // These take any value, so they cannot tell a `char` or a `float` from an int.
  const takesAny = /^java\.(lang\.StringBu\w+\.(append|insert)|io\.PrintStream\.print(ln)?)$/.test(
    method.qualifiedName,
  );
  if (!takesAny || how !== 'virtual' || !/^[CFD]$/.test(type)) return undefined;
  const [self, ...rest] = operands.slice(0, -1).map((each) => writer.write(each));
  return `${self}.${method.name}(${[...rest, textOf(writer, last, type)].join()})`;
}
