// Java can compare strings with `==`, so a String that went into the API must come back as the same object.
import { JavaString, countedString } from '#api/java/lang/JavaString';
import { type Blocking, andThen, traceWith } from '#kernel';
import { STRING } from '../classfile/descriptors';
import type { JavaClass } from '../link/java-class';
import type { JavaMethod } from '../link/members';
import { currentMachine } from '../vm/current-machine';

/** The latest Strings that an object of the API was given or gave, by member and parameter. The newest is last. */
class RememberedStrings {
  /** Most objects, such as exceptions, are only ever given one, and need no map. */
  #slot = '';
  #newest: JavaString | null = null;
  #older: Map<string, JavaString> | null = null;

  static {
    traceWith(this, (strings, visit) => (strings.#all().forEach((string) => visit(string)), 0));
  }

  put(slot: string, string: JavaString | null): void {
    if (this.#newest !== null && this.#slot !== slot)
      (this.#older ??= new Map()).set(this.#slot, this.#newest);
    this.#older?.delete(slot);
    this.#slot = slot;
    this.#newest = string;
  }

  find(text: string): JavaString | undefined {
    return this.#all().findLast((string) => string.text === text);
  }

  #all(): JavaString[] {
    return [...(this.#older?.values() ?? []), ...(this.#newest === null ? [] : [this.#newest])];
  }
}

/** The property is enumerable, so the heap counts these strings as the object's. */
interface Holder {
  rememberedStrings?: RememberedStrings;
}

export function isStringGetter({ isStatic, name, signature }: JavaMethod): boolean {
  return !isStatic && name.startsWith('get') && signature.result === STRING;
}

/** Whether an object of this class can hand a String back. */
export function hasStringGetter(type: JavaClass): boolean {
  return [...type.ancestors].some((each) => [...each.methods.values()].some(isStringGetter));
}

/**
 * Makes `holder` remember the Strings that a call of `member` was given. In a setter of two, such as
 * `setRequestProperty`, the first is the key of the second.
 */
export function remember(holder: unknown, member: string, strings: readonly (JavaString | null)[]): void {
  if (typeof holder !== 'object' || !Object.isExtensible(holder)) return;
  const remembered = ((holder as Holder).rememberedStrings ??= new RememberedStrings());
  if (strings.length === 1) return remembered.put(member, strings[0]);
  const key = strings.length === 2 && member.startsWith('set') ? strings[0]?.text : '';
  for (let index = 0; index < strings.length; index++)
    remembered.put(index === 0 && key === '' ? member : `${member} ${index} ${key}`, strings[index]);
}

/** Makes the object that a call gives remember the Strings that the call was given. */
export function rememberInResult<T>(
  result: Blocking<T>,
  member: string,
  strings: readonly (JavaString | null)[],
): Blocking<T> {
  return andThen(result, (made) => (remember(made, member, strings), made));
}

/** The String for what a getter of `holder` returned. */
export function recallString(holder: Holder, getter: JavaMethod, result: unknown): JavaString | null {
  if (typeof result !== 'string') return (result as JavaString | undefined) ?? null;
  const known = holder.rememberedStrings?.find(result);
  if (known !== undefined) return known;
  const string = constantOrNew(getter.owner, result)!;
  remember(holder, getter.name, [string]);
  return string;
}

/** The String for a value that a class gives. One of its constants, such as the name of an event, is the literal. */
export function constantOrNew(type: JavaClass, value: unknown): JavaString | null {
  if (typeof value !== 'string') return value instanceof JavaString ? value : null;
  const isConstant = Object.values(type.api?.implementation ?? {}).includes(value);
  return isConstant ? currentMachine().strings.literal(value) : countedString(value);
}
