import { javaBinding, usesJavaStrings } from '#api/binding';
import type { JavaString } from '#api/java/lang/JavaString';
import { synchronizingSubclasses } from '#api/member-facts';
import { rebuildObject, recipe } from '#checkpoint/recipes';
import { type Blocking, PhonePromise } from '#kernel';
import { STRING, classNameIn } from '../classfile/descriptors';
import { is } from '../link/api-facts';
import { JavaClass } from '../link/java-class';
import type { JavaMethod } from '../link/members';
import { ApiAccessor } from '../link/resolution';
import { CALLER_NATIVES, NATIVES, SUPER_NATIVES } from '../natives/intrinsics';
import type { Callable, Run } from '../vm/contracts';
import type { Constructor } from '../vm/JavaObject';
import type { Placeholder } from '../vm/layouts';
import type { Machine } from '../vm/machine';
import { blocks, raise } from '../vm/unwinding';
import { accessorOf } from './accessors';
import { type Conversion, fromApi, toApi } from './conversions';
import { thrownByApi } from './failures';
import { hasStringGetter, isStringGetter, recallString, remember, rememberInResult } from './strings';
import { callSynchronized } from './synchronized-calls';

type Implementation = (...values: unknown[]) => unknown;

/** What carries a call out. A name comes from the lists of signatures, never from a JAR. */
export type Target =
  /** It takes the receiver, if there is one, before the arguments. */
  | { readonly kind: 'function'; readonly run: Implementation }
  /** A method of the receiver, or a static one of `holder`. */
  | { readonly kind: 'method'; readonly name: string; readonly holder: object | null }
  | { readonly kind: 'constructor'; readonly make: Constructor };

/** The implementation that the class, or the nearest ancestor that lists the member, names for Java. */
export function bindingOf({ owner, name, descriptor }: JavaMethod): unknown {
  const implementation = owner.api?.implementation;
  return implementation && javaBinding(implementation, name + descriptor);
}

export function isNative({ title }: JavaMethod): boolean {
  return title in NATIVES || title in CALLER_NATIVES;
}

/** A call from Java to one of the API's methods. Compiled code calls `target` itself where that is all there is to do. */
export class ApiCall implements Callable {
  readonly run: Run = (room, ...values) => this.call(room, values);
  readonly target: Target;
  /** For each parameter. Without a conversion, its value is passed as it is, and a `long` as both its halves. */
  readonly conversions: readonly (Conversion | null)[];
  /** It takes the receiver after the result. */
  readonly convertResult: ((result: unknown, receiver: unknown) => unknown) | null;
  readonly isSynchronized: boolean;
  /** Where the method is not synchronized itself, the API's classes in which it is, such as `ByteArrayInputStream`. */
  readonly synchronizedIn: ReturnType<typeof synchronizingSubclasses>;
  /** Whether the call needs nothing but its conversions, its target and its monitor. */
  readonly isDirect: boolean;
  /** What remembers the Strings that the call is given, so that a getter can hand the same objects back. */
  readonly #remembers: 'result' | 'receiver' | null;
  /** Where those Strings lie among the values. */
  readonly #stringPlaces: readonly number[];
  readonly #needsConversion: boolean;

  constructor(
    readonly machine: Machine,
    readonly method: JavaMethod,
    isSuper: boolean,
    caller: JavaClass | null,
  ) {
    const binding = bindingOf(method);
    const takesJavaValues = isNative(method) || method instanceof ApiAccessor;
    const takesJavaStrings = takesJavaValues || usesJavaStrings(binding) || is('keepsStrings', method);
    const exact = binding !== undefined || is('exactLongs', method);
    this.target = targetOf(machine, method, isSuper, caller);
    this.conversions = method.signature.parameters.map((type) =>
      takesJavaValues || (takesJavaStrings && (type === STRING || type === `[${STRING}`))
        ? null
        : toApi(type, exact),
    );
    this.#needsConversion = this.conversions.some((convert) => convert !== null);
    this.convertResult = resultConversionOf(method);
    this.isSynchronized = is('synchronized', method);
    this.synchronizedIn =
      this.isSynchronized || method.isStatic
        ? []
        : synchronizingSubclasses(method.owner.api?.implementation, method.name, method.descriptor);
    this.#remembers = takesJavaStrings ? null : rememberingObjectOf(method);
    this.#stringPlaces = method.signature.parameters
      .flatMap((type) => (type === 'J' ? [type, type] : type))
      .flatMap((type, index) => (type === STRING ? index + Number(!method.isStatic) : []));
    this.isDirect = this.#remembers === null && !(method.makesObject && isSuper);
    rebuildObject(this, recipe(newApiCall, machine, method, isSuper, caller));
  }

  call(_room: number, values: unknown[]): unknown {
    try {
      const result = this.invoke(values);
      if (result instanceof PhonePromise) return this.block(result, values[0]);
      return this.convertResult === null ? result : this.convertResult(result, values[0]);
    } catch (error) {
      return raise(thrownByApi(error, this.method, values.filter(isReference)));
    }
  }

  /** Makes the call, and gives its result as the API does. */
  invoke(values: unknown[]): Blocking<unknown> {
    const maySynchronize = this.isSynchronized || this.synchronizedIn.length > 0;
    return maySynchronize ? this.#synchronizing(values) : this.#remembering(values);
  }

  #synchronizing(values: unknown[]): Blocking<unknown> {
    return this.isSynchronized || this.synchronizedIn.some((type) => values[0] instanceof type)
      ? callSynchronized(values[0] as object, () => this.#remembering(values))
      : this.#remembering(values);
  }

  /** Starts to unwind for a call that has blocked. No Java runs between the conversion and the frame's resumption. */
  block(result: PhonePromise<unknown>, receiver: unknown): number {
    const { convertResult } = this;
    blocks(convertResult === null ? result : result.then((value) => convertResult(value, receiver)));
    return 0;
  }

  #remembering(values: unknown[]): unknown {
    const { method } = this;
    const passed = this.#needsConversion ? this.#convert(values) : method.isStatic ? values : values.slice(1);
    const result = method.makesObject
      ? this.#construct(values[0] as Placeholder, passed)
      : this.#callTarget(values[0], passed);
    return this.#remembers === null ? result : this.#remember(values, result);
  }

  #remember(values: unknown[], result: unknown): unknown {
    const { method } = this;
    const strings = this.#stringPlaces.map((place) => values[place] as JavaString | null);
    if (this.#remembers === 'result') return rememberInResult(result, method.name, strings);
    remember(values[0], method.name, strings);
    return result;
  }

  #convert(values: readonly unknown[]): unknown[] {
    const { method, conversions } = this;
    const { parameters } = method.signature;
    const passed: unknown[] = [];
    for (let index = 0, at = method.isStatic ? 0 : 1; index < parameters.length; index++) {
      const convert = conversions[index];
      const value = values[at++] as never;
      const high = parameters[index] === 'J' ? (values[at++] as number) : 0;
      passed.push(convert === null ? value : convert(value, high));
      if (convert === null && parameters[index] === 'J') passed.push(high);
    }
    return passed;
  }

  #callTarget(receiver: unknown, passed: unknown[]): unknown {
    const { target, method } = this;
    if (target.kind === 'constructor') return new target.make(...passed);
    if (target.kind === 'method')
      return ((target.holder ?? receiver) as Record<string, Implementation>)[target.name](...passed);
    return method.isStatic || method.makesObject ? target.run(...passed) : target.run(receiver, ...passed);
  }

  #construct(placeholder: Placeholder, passed: unknown[]): unknown {
    if (!placeholder.isSubclass) return this.#callTarget(null, passed);
    return this.target.kind === 'constructor'
      ? placeholder.construct(passed)
      : placeholder.adopt(this.#callTarget(null, passed) as object);
  }
}

function isReference(value: unknown): boolean {
  return typeof value === 'object';
}

function newApiCall(...parts: ConstructorParameters<typeof ApiCall>): ApiCall {
  return new ApiCall(...parts);
}

function targetOf(machine: Machine, method: JavaMethod, isSuper: boolean, caller: JavaClass | null): Target {
  const { title, name } = method;
  const named = (run: unknown): Target => ({ kind: 'function', run: run as Implementation });
  if (method instanceof ApiAccessor) return named(accessorOf(machine, method));
  if (title in CALLER_NATIVES) return named((CALLER_NATIVES[title] as Implementation).bind(null, caller));
  const implementation = (isSuper ? SUPER_NATIVES[title] : undefined) ?? NATIVES[title] ?? bindingOf(method);
  if (implementation !== undefined) return named(implementation);
  const make = machine.layouts.constructorOf(method.owner)!;
  if (name === '<init>') return { kind: 'constructor', make };
  if (isSuper)
    return named((receiver: object, ...values: unknown[]) => make.prototype[name].apply(receiver, values));
  return { kind: 'method', name, holder: method.isStatic ? make : null };
}

function resultConversionOf(method: JavaMethod): ApiCall['convertResult'] {
  const { result } = method.signature;
  if (is('returnsReceiver', method) || (result === STRING && usesJavaStrings(bindingOf(method)))) return null;
  if (isStringGetter(method)) return (value, receiver) => recallString(receiver as object, method, value);
  return fromApi(result) as ApiCall['convertResult'];
}

/** A constructor's or a factory's Strings are remembered by what it makes, and those of a method with no result by its receiver. */
function rememberingObjectOf({
  owner,
  signature,
  result,
  isStatic,
  makesObject,
}: JavaMethod): 'result' | 'receiver' | null {
  if (!signature.parameters.includes(STRING) || (result === STRING && !makesObject)) return null;
  if (!result.startsWith('L'))
    return !isStatic && result === 'V' && hasStringGetter(owner) ? 'receiver' : null;
  const type = owner.loader.tryLoad(classNameIn(result));
  return type instanceof JavaClass && (type.isInterface || hasStringGetter(type)) ? 'result' : null;
}
