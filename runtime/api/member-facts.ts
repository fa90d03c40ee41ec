// What the bridge, the script meter and a porter must know about a member, beyond its signature.
// Each class states its own facts in its own file. A class that states none is still handled correctly.
import { synchronizeInstances } from '#kernel';

/** A method's name, which stands for all its overloads, or a name and a descriptor, such as `'write(I)V'`. */
type Member = string;
type Class = abstract new (...values: never[]) => object;

/** The members that a fact holds for. A constructor is named `'<init>'`. */
export type Members = readonly Member[] | { readonly except: readonly Member[] };

export interface ClassFacts {
  /**
   * These never wait, and call nothing that a midlet wrote unless it subclasses this class.
   * Any other member may block, so its result is tested.
   */
  readonly neverBlocks?: Members;
  /** These block only now and then, so a script that does not await one is told even when it has not blocked. */
  readonly alwaysAwaited?: readonly string[];
  /** Java calls these while it holds the receiver's monitor. */
  readonly synchronized?: Members;
  /** These take each `long` as a bigint, with all 64 bits. Other members take a number. */
  readonly exactLongs?: Members;
  /**
   * These take each String as the object that Java passed, to store it with `keepText`. Other members take a
   * `string`, and the bridge remembers the latest one that each was given, for the receiver's getters.
   */
  readonly keepsStrings?: Members;
  /** These return their receiver, and refuse a null one. */
  readonly returnsReceiver?: Members;
  /** By their Java names, the fields whose TypeScript names differ because a method has the same name. */
  readonly fieldNames?: Readonly<Record<string, string>>;
}

export type Fact = Exclude<keyof ClassFacts, 'fieldNames'>;

/** An override or an implementation takes its arguments as the method that it inherits does. */
export const INHERITED_FACTS: readonly Fact[] = ['exactLongs', 'keepsStrings'];

export const ALL_MEMBERS: Members = { except: [] };

const factsByClass = new Map<object, ClassFacts>();

/** States facts about the members that a class lists itself. An interface is named by its object of constants. */
export function declareFacts(type: object, facts: ClassFacts): void {
  factsByClass.set(type, facts);
  if (facts.synchronized !== undefined) synchronizeInstances(type as { prototype: object });
}

export function factsOf(type: object | undefined): ClassFacts {
  return (type && factsByClass.get(type)) ?? {};
}

export function hasFact(type: object | undefined, fact: Fact, name: string, descriptor: string): boolean {
  const members = factsOf(type)[fact] ?? [];
  const isIn = (list: readonly Member[]): boolean => list.includes(name) || list.includes(name + descriptor);
  return 'except' in members ? !isIn(members.except) : isIn(members);
}

/** The subclasses of a class that override one of its methods with a synchronized one. */
export function synchronizingSubclasses(type: unknown, name: string, descriptor: string): Class[] {
  if (typeof type !== 'function') return [];
  return ([...factsByClass.keys()] as Class[]).filter(
    (each) =>
      each.prototype instanceof type &&
      Object.hasOwn(each.prototype, name) &&
      hasFact(each, 'synchronized', name, descriptor),
  );
}

/** Whether any class says that its method of this name is always awaited. A script's calls have no types. */
export function isAlwaysAwaited(name: string): boolean {
  return [...factsByClass.values()].some((facts) => facts.alwaysAwaited?.includes(name));
}
