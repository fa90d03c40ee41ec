// Expressions that use the API's members. Names here come from the lists of signatures, never from a JAR.
import { javaBinding, usesJavaStrings } from '#api/binding';
import { type Fact, INHERITED_FACTS, factsOf, hasFact } from '#api/member-facts';
import { HAS_MONITOR, OBJECT_BYTES } from '#kernel';
import { OBJECT, STRING, classNameIn } from '../classfile/descriptors';
import { JavaClass } from '../link/java-class';
import type { JavaField, JavaMethod } from '../link/members';
import type { Operands } from '../compiler/operands';
import { Scope } from '../compiler/scope';
import { CLASS } from '../natives/JavaObject';
import { CALLER_NATIVES, IN_PLACE, NATIVES, SUPER_NATIVES } from '../natives/intrinsics';
import { fromApi, toApi } from './conversions';
import { hasStringGetter, isStringGetter, recallString, rememberInHolder, rememberInResult } from './strings';
import { holdWhileBlocked, withMonitor } from './synchronized-calls';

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
  return [NATIVES, CALLER_NATIVES, IN_PLACE].some((table) => titleOf(method) in table);
}

/** Whether the method's class has declared this of it. */
export function is(fact: Fact, { owner, name, descriptor }: JavaMethod): boolean {
  const types = INHERITED_FACTS.includes(fact) && name !== '<init>' ? [...owner.ancestors] : [owner];
  return types.some((type) => hasFact(type.api?.implementation, fact, name, descriptor));
}

/** Variables for a method's arguments: one for each, or two for a `long`. */
export function argumentNames(method: JavaMethod): string[][] {
  return method.signature.parameters.map((type, index) =>
    type === 'J' ? [`i${index}`, `j${index}`] : [`i${index}`],
  );
}

function takesJavaStrings(method: JavaMethod): boolean {
  return usesJavaStrings(bindingOf(method)) || is('keepsStrings', method);
}

function argumentsOf(method: JavaMethod, values: readonly string[][]): string[] {
  const exact = bindingOf(method) !== undefined || is('exactLongs', method);
  const unconverted = takesJavaStrings(method) ? [STRING, `[${STRING}`] : [];
  return method.signature.parameters.map((type, index) =>
    unconverted.includes(type) ? values[index][0] : toApi(type, values[index], exact),
  );
}

/** The arguments by which a call's Strings are remembered, or null if it has none that are converted. */
function stringsOf(scope: Scope, method: JavaMethod, values: readonly string[][]): string | null {
  const strings = values.filter((_, index) => method.signature.parameters[index] === STRING);
  return strings.length === 0 || takesJavaStrings(method)
    ? null
    : [scope.name(method.name), ...strings].join();
}

/** A factory's Strings are remembered by what it makes, and those of a method with no result by its receiver. */
function rememberingCall(
  scope: Scope,
  method: JavaMethod,
  receiver: string | null,
  values: readonly string[][],
  code: string,
): string {
  const { owner, signature } = method;
  const strings = stringsOf(scope, method, values);
  if (strings === null || signature.result === STRING) return code;
  if (signature.result.startsWith('L')) {
    const type = owner.machine.loader.tryLoad(classNameIn(signature.result));
    const mayGiveBack = type instanceof JavaClass && (type.isInterface || hasStringGetter(type));
    return mayGiveBack ? `${scope.name(rememberInResult)}(${code},${strings})` : code;
  }
  if (receiver === null || signature.result !== 'V' || !hasStringGetter(owner)) return code;
  return `${scope.name(rememberInHolder)}(${code},${receiver},${strings})`;
}

/**
 * `isSuper` asks for this very method, even if the receiver overrides it.
 * `caller` is the class whose code makes the call, if that is known.
 */
export function apiCall(
  out: Operands,
  scope: Scope,
  method: JavaMethod,
  receiver: string | null,
  values: readonly string[][],
  isSuper: boolean,
  caller: JavaClass | null = null,
): ApiCall {
  const { owner } = method;
  const title = titleOf(method);
  const all = receiver === null ? values.flat() : [receiver, ...values.flat()];
  const result = (raw: string): string[] => resultOf(out, scope, method, receiver, raw);
  if (title in IN_PLACE) {
    const [a, b] = all.map((code) => out.atom(code));
    return { code: IN_PLACE[title](a, b), isFree: true, blocked: null, result };
  }
  const call = { isFree: false, blocked: blockedTest(method), result };
  const isFunction = hasIntrinsic(method) || bindingOf(method) !== undefined;
  if (receiver !== null && isFunction && owner.name !== 'java/lang/String' && !is('returnsReceiver', method))
    out.emit(`${receiver}??$nullPointer();`);
  if (title in CALLER_NATIVES)
    return { ...call, code: `${scope.name(CALLER_NATIVES[title])}(${[scope.name(caller), ...all].join()})` };
  const code = rememberingCall(
    scope,
    method,
    receiver,
    values,
    plainCall(scope, method, receiver, values, isSuper),
  );
  if (!is('synchronized', method)) return { ...call, code };
  const locked = withMonitor(() => compilePlainCall(method, isSuper));
  const unlocked = mayBlock(method) ? `${scope.name(holdWhileBlocked)}(${receiver},${code})` : code;
  return {
    ...call,
    code: `(${receiver}[${scope.name(HAS_MONITOR)}]?${scope.name(locked)}(${all.join()}):${unlocked})`,
  };
}

/** The call alone, with its arguments converted. */
function plainCall(
  scope: Scope,
  method: JavaMethod,
  receiver: string | null,
  values: readonly string[][],
  isSuper: boolean,
): string {
  const { owner, name } = method;
  const first = receiver === null ? [] : [receiver];
  const native = (isSuper ? SUPER_NATIVES[titleOf(method)] : undefined) ?? NATIVES[titleOf(method)];
  if (native !== undefined) return `${scope.name(native)}(${[...first, ...values.flat()].join()})`;
  const passed = argumentsOf(method, values);
  const binding = bindingOf(method);
  if (binding !== undefined) return `${scope.name(binding)}(${[...first, ...passed].join()})`;
  const make = scope.name(owner.machine.constructorOf(owner));
  if (isSuper) return `${make}.prototype.${name}.call(${[...first, ...passed].join()})`;
  return `${receiver ?? make}.${name}(${passed.join()})`;
}

function compilePlainCall<Call>(method: JavaMethod, isSuper: boolean): Call {
  const scope = new Scope();
  const values = argumentNames(method);
  const call = plainCall(scope, method, 'a0', values, isSuper);
  return scope.evaluate(`function(${['a0', ...values.flat()].join()}){return ${call}}`, 'java-api');
}

function resultOf(
  out: Operands,
  scope: Scope,
  method: JavaMethod,
  receiver: string | null,
  raw: string,
): string[] {
  const { result } = method.signature;
  if (is('returnsReceiver', method) || (result === STRING && usesJavaStrings(bindingOf(method))))
    return [raw];
  if (isStringGetter(method))
    return [out.compute(`${scope.name(recallString)}(${receiver},${scope.name(method)},${raw})`)];
  return settle(out, fromApi(result, raw, scope));
}

function settle(out: Operands, codes: readonly string[]): string[] {
  return codes.map((code) => (/^\(\w+(?:\|0|\?1:0)\)$/.test(code) ? code : out.compute(code)));
}

/** Whether a method can block for another reason than its monitor. */
function mayBlock(method: JavaMethod): boolean {
  const { owner } = method;
  return !is('neverBlocks', method) || owner.machine.loader.concreteSubtypes(owner).length > 0;
}

function blockedTest(method: JavaMethod): ApiCall['blocked'] {
  const { result } = method.signature;
  if (!mayBlock(method) && !is('synchronized', method)) return null;
  if (result === 'V') return (raw) => `${raw}!==void 0&&$blocks(${raw})`;
  if (result.length === 1) return (raw) => `typeof ${raw}==='object'&&$blocks(${raw})`;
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
  const passed = argumentsOf(method, values).join();
  const maker =
    binding === undefined ? `new ${scope.name(owner.machine.constructorOf(owner))}` : scope.name(binding);
  let made = `($claim(${OBJECT_BYTES}),${maker}(${passed}))`;
  if (blank !== null)
    made = binding === undefined ? `$construct(${blank},${passed})` : `$adopt(${blank},${made})`;
  const strings = hasStringGetter(owner) ? stringsOf(scope, method, values) : null;
  return strings === null ? made : `${scope.name(rememberInResult)}(${made},${strings})`;
}

export function propertyOf({ owner, info }: JavaField): string {
  return factsOf(owner.api?.implementation).fieldNames?.[info.name] ?? info.name;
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
