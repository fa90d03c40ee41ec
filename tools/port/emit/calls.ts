import { OBJECT } from '#jvm/classfile/descriptors';
import { NULL } from '#jvm/ir/types';
import type { Overload } from '../api-declarations';
import { isReference, wantedOf } from '../analysis/types';
import { type Call, type Expression, TIME } from '../tree';
import type { ExpressionWriter } from './expressions';
import { libraryCall } from './library-calls';
import { constantsFor, hexadecimal, namedConstant } from './literals';

/** A result or a parameter that may be anything. */
const UNTYPED = /^(unknown|[A-Z])( \| null)?$/;

function overloadOf({ file }: ExpressionWriter, { method, how, operands }: Call): Overload | undefined {
  const { program } = file.analyses;
  return program.api.overloadOf(
    method,
    (how === 'virtual' ? program.classOf(operands[0].type) : undefined) ?? method.owner,
  );
}

/** The type that a call has in TypeScript. The API has a `long` as a number, unless it needs all 64 bits. */
export function resultTypeOf(writer: ExpressionWriter, call: Call): string {
  const { method, type } = call;
  if (method.signature.result !== 'J' || !method.isApi || method.owner.name === 'java/lang/Math') return type;
  return overloadOf(writer, call)?.result.includes('bigint') ? 'J' : TIME;
}

function apiArgument(
  writer: ExpressionWriter,
  { method }: Call,
  value: Expression,
  type: string,
  declared: Overload['parameters'][number] | undefined,
): string {
  const { name = '', type: written = 'unknown' } = declared ?? {};
  if (value.type === NULL && /null|unknown/.test(written)) return 'null';
  if (type === 'J')
    return writer.write(
      value,
      /bigint|unknown/.test(written) ? (/number|unknown/.test(written) ? undefined : 'J') : TIME,
    );
  if (value.kind === 'constant' && type === 'I') {
    const constants = constantsFor(method, name);
    const named =
      (constants && namedConstant(writer.file, constants, Number(value.value))) ??
      writer.ownConstant(value.value);
    if (named !== undefined || /^(a?rgb\w*|colou?r)$/i.test(name))
      return named ?? hexadecimal(Number(value.value), 6);
  }
  // Drawing takes the low 32 bits of each number.
  const text = writer.write(value, type, method.owner.name.endsWith('lcdui/Graphics') ? 'wrapped' : 'exact');
  const isVague = value.type === OBJECT && !UNTYPED.test(written) && !written.startsWith('object');
  const isMistimed =
    writer.file.analyses.isAwaitedStream(value) &&
    /^\w+$/.test(written) &&
    !UNTYPED.test(written) &&
    !method.owner.name.startsWith('java/');
  return isVague || isMistimed ? `(${text} as never)` : text;
}

/** A call's arguments, without its receiver. */
export function argumentsOf(writer: ExpressionWriter, call: Call): string {
  const { method, operands } = call;
  const { parameters } = method.signature;
  const first = operands.length - parameters.length;
  const declared = method.isApi ? overloadOf(writer, call)?.parameters : undefined;
  const write = (value: Expression, at: number): string =>
    method.isApi
      ? apiArgument(writer, call, value, parameters[at], declared?.[at])
      : writer.write(value, wantedOf(writer.file.analyses.program, call, first + at));
  return operands.slice(first).map(write).join();
}

function plainCall(writer: ExpressionWriter, call: Call): string {
  const { file } = writer;
  const { method, how } = call;
  const { constructors } = file.analyses;
  const type = how === 'static' || how === 'new' ? file.className(method.owner, true) : '';
  if (type === undefined) return writer.missing(method.qualifiedName);
  // A static method has no `super`, but a constructor that became one may still call its parent's methods.
  if (how === 'super' && writer.self !== 'this') {
    return `${file.className(writer.owner.parent!, true)}.prototype['${file.names.ofMethod(method)}'].call(${[writer.self, argumentsOf(writer, call) || []].flat().join()})`;
  }
  const receiver = how === 'virtual' ? writer.holder(call) : how === 'super' ? 'super' : type;
  const values = `(${argumentsOf(writer, call)})`;
  if (how === 'new' && constructors.isReal(method))
    return `(new ${type}${method.isApi && file.analyses.isAwaitedStream(call) && /^(Data|\w+putStream(Reader|Writer))/.test(type) ? "<'awaited'>" : ''}${values})`;
  if (how === 'new' && constructors.isMidlet(method.owner))
    return `new ${type}().${file.names.ofMethod(method)}${values}`;
  const generic = method.qualifiedName.endsWith('io.Connector.open') ? `<${file.type(call.type)}>` : '';
  return `${receiver}.${file.names.ofMethod(method)}${generic}${values}`;
}

/** With `isCast`, what follows gives the result its type. */
export function callText(writer: ExpressionWriter, call: Call, isCast = false): string {
  const { method, type } = call;
  const { analyses } = writer.file;
  const special = method.isApi ? libraryCall(writer, call) : undefined;
  const text = special ?? plainCall(writer, call);
  const value = analyses.blocking.isAwaited(call) ? `(await ${text})` : text;
  if (method.name === 'getResourceAsStream' && method.isApi && analyses.isAwaitedStream(call))
    return `(${value} as unknown as ${writer.file.type(type, call)})`;
  if (special !== undefined || !method.isApi || call.how === 'new' || !isReference(type) || isCast)
    return value;
  const result =
    overloadOf(writer, call)?.result.replace(/^(?:Blocking|PromiseLike|Timed)<(.*?)(, When)?>$/, '$1') ?? '';
  const own = writer.file.type(type, call).replace(/<.*/, '');
  // An overload may be declared for a narrower or a wider type than Java's.
  const isAsInJava =
    result.replace(/<.*>| \| null/g, '') === own || /^(this|Kind|ConnectionTo<.*|)$/.test(result);
  const cast = isAsInJava ? value : `(${value} as ${writer.file.type(type, call)})`;
  return isAsInJava && /\bnull\b/.test(result) ? `${cast}!` : cast;
}
