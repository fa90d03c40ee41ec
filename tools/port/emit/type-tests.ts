import { OBJECT, STRING } from '#jvm/classfile/descriptors';
import type { JavaClass } from '#jvm/link/java-class';
import { Check } from '../analysis/checks';
import { type Expression, holds } from '../tree';
import { callText } from './calls';
import type { ExpressionWriter } from './expressions';
import { TYPED_ARRAYS } from './source-file';

export function checkedCast(writer: ExpressionWriter, part: Expression): string {
  const { file } = writer;
  const [value] = part.operands;
  const type = file.analyses.program.classOf(part.type);
  if (type?.api?.cast)
    return `(${file.className(type.loader.load(`${type.packageName}DirectUtils`), true)}.getDirectGraphics(${writer.write(value)} as never) as ${file.type(part.type)})`;
  const text = value.kind === 'call' ? callText(writer, value, true) : writer.write(value);
  if (value.kind !== 'call' && file.analyses.program.isAssignable(value.type, part.type)) return text;
  const test = writer.needs(Check.CAST, part) ? instanceTest(writer, null, part.type) : undefined;
  return writer.cast(
    test === undefined ? text : `${file.midp('Java')}.cast(${text}, (value) => ${test})`,
    test === undefined ? value.type : OBJECT,
    part,
  );
}

/** With no value, the test is of a variable named `value`. */
export function instanceTest(writer: ExpressionWriter, value: Expression | null, named: string): string {
  const { file } = writer;
  const { program } = file.analyses;
  const type = program.classOf(named);
  const isClass = (each: JavaClass): boolean =>
    !each.isInterface && (each.file !== null || program.api.classOf(each)?.isClass === true);
  const testsOf = (text: string): string[] => {
    if (named === STRING || named === OBJECT)
      return [named === STRING ? `typeof ${text} === 'string'` : `${text} !== null`];
    if (named.startsWith('['))
      return [named in TYPED_ARRAYS ? `${text} instanceof ${TYPED_ARRAYS[named]}` : `Array.isArray(${text})`];
    if (type === undefined) return [];
    const classes = isClass(type)
      ? [type]
      : program.subtypesOf(type).filter((each) => !each.isInterface && !each.parent!.isSubtypeOf(type));
    const method = type.file === null && !isClass(type) ? [...type.methods.values()][0] : undefined;
    return method
      ? [`${file.midp('Java')}.hasMethod(${text}, '${method.name}')`]
      : classes.map((each) => `${text} instanceof ${file.className(each, true)}`);
  };
  const isRepeatable =
    value === null || !holds(value, ({ kind }) => kind === 'call' || kind === 'assign' || kind === 'postfix');
  const text =
    value === null
      ? 'value'
      : value.type === STRING
        ? `(${writer.write(value)} as Object)`
        : writer.write(value);
  const tests = testsOf(text);
  if (tests.length === 1 || isRepeatable) return `(${tests.join(' || ') || 'false'})`;
  return `((value: unknown) => ${testsOf('value').join(' || ') || 'false'})(${text})`;
}
