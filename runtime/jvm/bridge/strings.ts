// Java can compare strings with `==`, so a String that went into the API must come back as the same object.
import { JavaString, countedString } from '#api/java/lang/JavaString';
import { type Blocking, andThen, traceWith } from '#kernel';
import { STRING } from '../classfile/descriptors';
import type { JavaClass } from '../link/java-class';
import type { JavaMethod } from '../link/members';
import { currentMachine } from '../vm/current-machine';

/** The latest Strings that an object of the API was given or gave, by member and parameter. The newest is last. */
class RememberedStrings extends Map<string, JavaString> {
  static {
    traceWith(this, (strings, visit) => (strings.forEach((string) => visit(string)), 0));
  }

  put(slot: string, string: JavaString | null): void {
    this.delete(slot);
    if (string !== null) this.set(slot, string);
  }

  find(text: string): JavaString | undefined {
    return [...this.values()].findLast((string) => string.text === text);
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

/** In a setter of two Strings, such as `setRequestProperty`, the first is the key of the second. */
function remember(holder: unknown, member: string, strings: readonly (JavaString | null)[]): void {
  if (typeof holder !== 'object' || !Object.isExtensible(holder)) return;
  const remembered = ((holder as Holder).rememberedStrings ??= new RememberedStrings());
  const key = strings.length === 2 && member.startsWith('set') ? strings[0]?.text : '';
  strings.forEach((string, index) => remembered.put(`${member} ${index} ${key}`, string));
}

/** Makes `holder` remember the Strings that a call of `member` was given. It returns the call's result. */
export function rememberInHolder<T>(
  result: T,
  holder: object,
  member: string,
  ...strings: (JavaString | null)[]
): T {
  remember(holder, member, strings);
  return result;
}

/** The same for the object that the call made. */
export function rememberInResult<T>(
  result: Blocking<T>,
  member: string,
  ...strings: (JavaString | null)[]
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
