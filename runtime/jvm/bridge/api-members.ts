// Expressions that use the API's members. Names here come from the lists of signatures, never from a JAR.
import { javaBinding, usesJavaStrings } from '#api/binding';
import { OBJECT, STRING } from '../classfile/descriptors';
import type { JavaClass } from '../link/java-class';
import type { JavaField, JavaMethod } from '../link/members';
import type { Operands } from '../compiler/operands';
import type { Scope } from '../compiler/scope';
import { CLASS } from '../natives/JavaObject';
import { IN_PLACE, NATIVES, SUPER_NATIVES } from '../natives/intrinsics';
import { fromApi, toApi } from './conversions';

/** Classes whose methods wait for nothing, unless they are given something of the midlet's to call. */
const NEVER_BLOCK =
  /^(?:java\/lang\/(?:String\w*|Math|Integer|Long|Short|Byte|Character|Boolean|Float|Double)|javax\/microedition\/lcdui\/(?:Graphics|Font|Image))$/;
const MAY_BE_CALLED = /Ljava\/(?:lang\/Object|lang\/CharSequence|io\/\w+);.*\)/;
/** Methods of other classes that are hot, wait for nothing and call nothing that a midlet can override. */
const NEVER_BLOCK_METHODS =
  /^(?:java\/lang\/System\.(?:arraycopy|currentTimeMillis)|java\/util\/Vector\.(?:size|elementAt|addElement|removeElementAt|setElementAt|isEmpty))$/;

/** An interface has no bindings, and this is the one method of one that needs all 64 bits. */
const TAKES_BIGINT = 'java/io/DataOutput.writeLong(J)V';

/** Fields whose TypeScript name differs, because a method has theirs. */
const RENAMED_FIELDS: Readonly<Record<string, string>> = {
  'java/io/ByteArrayInputStream.mark': 'markPosition',
};

export interface ApiCall {
  readonly code: string;
  /** Whether it can charge nothing. */
  readonly isFree: boolean;
  /** A test of the raw result that starts to unwind if the call blocked. Null if it never does. */
  readonly blocked: ((raw: string) => string) | null;
  /** Writes the conversion of the raw result. */
  readonly result: (raw: string) => string[];
}

function titleOf(method: JavaMethod): string {
  return `${method.owner.name}.${method.name}${method.descriptor}`;
}

/** The implementation that the class, or the nearest ancestor that lists the member, names for Java. */
export function bindingOf({ owner, name, descriptor }: JavaMethod): unknown {
  const implementation = owner.api?.implementation;
  return implementation && javaBinding(implementation, name + descriptor);
}

export function hasIntrinsic(method: JavaMethod): boolean {
  return titleOf(method) in NATIVES || titleOf(method) in IN_PLACE;
}

function argumentsOf(method: JavaMethod, values: readonly string[][], exact: boolean): string[] {
  const keepsStrings = usesJavaStrings(bindingOf(method));
  return method.signature.parameters.map((type, index) =>
    keepsStrings && type === STRING ? values[index][0] : toApi(type, values[index], exact),
  );
}

/** `isSuper` asks for this very method, even if the receiver overrides it. */
export function apiCall(
  out: Operands,
  scope: Scope,
  method: JavaMethod,
  receiver: string | null,
  values: readonly string[][],
  isSuper: boolean,
): ApiCall {
  const { owner, name, signature } = method;
  const title = titleOf(method);
  const all = receiver === null ? values.flat() : [receiver, ...values.flat()];
  const binding = bindingOf(method);
  const keepsStrings = usesJavaStrings(binding);
  const convert = (raw: string): string[] =>
    keepsStrings && signature.result === STRING ? [raw] : settle(out, fromApi(signature.result, raw, scope));
  if (title in IN_PLACE) {
    const [a, b] = all.map((code) => out.atom(code));
    return { code: IN_PLACE[title](a, b), isFree: true, blocked: null, result: convert };
  }
  const call = { isFree: false, blocked: blockedTest(method), result: convert };
  const native = (isSuper ? SUPER_NATIVES[title] : undefined) ?? NATIVES[title];
  const isString = owner.name === 'java/lang/String' && !keepsStrings;
  // The bindings of these reach a private field, which refuses null, and give their receiver back.
  const isBuffer = /^java\/lang\/StringBu\w+\.append/.test(title);
  if (receiver !== null && (title in NATIVES || (binding && !isString && !isBuffer)))
    out.emit(`${receiver}??$nullPointer();`);
  if (title in NATIVES) return { ...call, code: `${scope.name(native)}(${all.join()})` };
  const passed = argumentsOf(method, values, binding !== undefined || title === TAKES_BIGINT);
  if (binding === undefined) {
    const make = scope.name(owner.machine.constructorOf(owner));
    if (isSuper) return { ...call, code: `${make}.prototype.${name}.call(${[receiver, ...passed].join()})` };
    return { ...call, code: `${receiver ?? make}.${name}(${passed.join()})` };
  }
  if (receiver === null) return { ...call, code: `${scope.name(binding)}(${passed.join()})` };
  const code = `${scope.name(binding)}(${[isString ? `${receiver}.text` : receiver, ...passed].join()})`;
  if (isBuffer) return { ...call, code, result: (raw) => [raw] };
  if (!isString || signature.result !== STRING) return { ...call, code };
  // A method of String that changes nothing gives the same object back.
  return {
    ...call,
    code,
    result: (raw) => [out.compute(`${raw}===${receiver}.text?${receiver}:$string(${raw})`)],
  };
}

function settle(out: Operands, codes: readonly string[]): string[] {
  return codes.map((code) => (/^\(\w+(?:\|0|\?1:0)\)$/.test(code) ? code : out.compute(code)));
}

function blockedTest(method: JavaMethod): ApiCall['blocked'] {
  const { owner, name, descriptor, signature } = method;
  const isQuiet = NEVER_BLOCK.test(owner.name) && !MAY_BE_CALLED.test(descriptor);
  const isSealed = (): boolean => owner.machine.loader.concreteSubtypes(owner).length === 0;
  if (isQuiet || (NEVER_BLOCK_METHODS.test(`${owner.name}.${name}`) && isSealed())) return null;
  if (signature.result === 'V') return (raw) => `${raw}!==void 0&&$blocks(${raw})`;
  if (signature.result.length === 1) return (raw) => `typeof ${raw}==='object'&&$blocks(${raw})`;
  return (raw) => `${raw} instanceof $Promise&&$blocks(${raw})`;
}

/** An expression for a new object of the API, or for the object that a subclass's `blank` stands for. */
export function apiConstruction(
  scope: Scope,
  method: JavaMethod,
  blank: string | null,
  values: readonly string[][],
): string {
  const { owner } = method;
  const binding = bindingOf(method);
  const passed = argumentsOf(method, values, binding !== undefined);
  if (binding === undefined) {
    if (blank !== null) return `$construct(${[blank, ...passed].join()})`;
    return `new ${scope.name(owner.machine.constructorOf(owner))}(${passed.join()})`;
  }
  const made = `${scope.name(binding)}(${passed.join()})`;
  if (owner.name === 'java/lang/String' && !usesJavaStrings(binding)) return `$string(${made})`;
  return blank === null ? made : `$adopt(${blank},${made})`;
}

export function propertyOf({ owner, info }: JavaField): string {
  return RENAMED_FIELDS[`${owner.name}.${info.name}`] ?? info.name;
}

export function readApiField(out: Operands, scope: Scope, field: JavaField, holder: string): string[] {
  const raw = out.compute(`${holder}.${propertyOf(field)}`);
  const { descriptor } = field.info;
  if (field.isStatic && descriptor === STRING)
    return [out.compute(`${scope.name(field.owner.machine)}.intern(${raw})`)];
  return settle(out, fromApi(descriptor, raw, scope));
}

export function writeApiField(
  scope: Scope,
  field: JavaField,
  holder: string,
  values: readonly string[],
): string {
  const { descriptor } = field.info;
  const value =
    descriptor === `[${OBJECT}` ? `${scope.name(unchecked)}(${values[0]})` : toApi(descriptor, values);
  return `${holder}.${propertyOf(field)}=${value};`;
}

/** The API stores anything in an `Object[]`, so it gets a copy of an array that takes less. */
function unchecked(array: (unknown[] & { [CLASS]?: JavaClass }) | null): unknown[] | null {
  return array?.[CLASS]?.element?.parent ? array.slice() : array;
}
