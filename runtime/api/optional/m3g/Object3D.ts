import { charge, traceWith } from '#kernel';
import { notNull } from '#api/java/lang/checks';
import { IllegalArgumentException } from '#api/java/lang/exceptions';
import { claimMemory } from '#api/java/lang/memory';
import { ALL_MEMBERS, declareFacts } from '#api/member-facts';
import type { AnimationTrack } from './AnimationTrack';
import { indexBelow, withLength } from './checks';
import { animateAll } from './scene/animation';
import { ObjectData } from './scene/object-data';

const { getPrototypeOf } = Object;

const CYCLES_PER_VISIT = 5;
const CYCLES_PER_COPY = 200;
const MAX_INT = 0x7fffffff;

/** Only a type has this key. It says what kind of data each class has. */
export const DATA: unique symbol = Symbol('data');

/** The data behind an object. Throws NullPointerException for null. */
export let dataOf: <T extends Object3D>(object: T, name?: string) => T[typeof DATA];

export function dataOrNull<T extends Object3D>(object: T | null | undefined): T[typeof DATA] | null {
  return object === null || object === undefined ? null : dataOf(object);
}

export function ownerOrNull<T extends ObjectData>(data: T | null): T['owner'] | null {
  return data === null ? null : data.owner;
}

const API_PROTOTYPES = new Set<object>();

/** Declares a class of this API, none of whose methods waits or calls the midlet. */
export function declareClass(type: { prototype: object }): void {
  API_PROTOTYPES.add(type.prototype);
  declareFacts(type, { neverBlocks: ALL_MEMBERS });
}

/** An object of one of the API's classes round data that is already complete. */
export function objectWith<T extends Object3D>(type: { prototype: T }, data: T[typeof DATA]): T {
  return Reflect.construct(Object3D, [data], type as unknown as new () => T);
}

/** The base of everything that can be part of a 3D world. */
export abstract class Object3D {
  declare readonly [DATA]: ObjectData;
  readonly #data: ObjectData;

  static {
    declareClass(this);
    dataOf = (object, name) => notNull(object, name).#data;
    traceWith(Object3D, (object, visit) => {
      const data = object.#data;
      visit(data.userObject);
      for (const held of [...data.references(), ...data.links()]) visit(held?.owner);
      return data.bytes;
    });
  }

  protected constructor(data: ObjectData) {
    if (!(data instanceof ObjectData)) throw new TypeError('Only the classes of M3G may extend this one');
    claimMemory(data.bytes);
    this.#data = data;
    data.owner = this;
  }

  /**
   * Sets the animated properties of this object, and of all that it refers to, for a world time.
   * Returns for how long they will not change.
   */
  animate(time: number): number {
    return Math.min(MAX_INT, animateAll(this.#data, time | 0, new Set()));
  }

  /** A copy, which shares what this object refers to. A node's descendants are copied too. */
  duplicate(): Object3D {
    const copies = new Map<ObjectData, ObjectData>([[this.#data, this.#data.copy()]]);
    for (const [original, copy] of copies) {
      let prototype = getPrototypeOf(original.owner);
      while (!API_PROTOTYPES.has(prototype)) prototype = getPrototypeOf(prototype);
      objectWith(prototype.constructor, copy);
      charge(CYCLES_PER_COPY + (copy.bytes >> 3));
      for (const part of original.parts()) copies.set(part, part.copy());
    }
    for (const copy of copies.values()) copy.redirect((data) => (copies.get(data) as typeof data) ?? data);
    return copies.get(this.#data)!.owner;
  }

  /** The first object with this user ID among this one and all that it refers to, or null. */
  find(userID: number): Object3D | null {
    return ownerOrNull(search(this.#data, userID | 0, new Set()));
  }

  /** Counts the objects that this one refers to directly, and stores them unless the array is null. */
  getReferences(references: (Object3D | null)[] | null): number {
    const found = this.#data.references().filter((data) => data !== null);
    if (references !== null) {
      withLength(references, found.length, 'references');
      found.forEach((data, i) => (references[i] = data.owner));
    }
    return found.length;
  }

  setUserID(userID: number): void {
    this.#data.userID = userID | 0;
  }

  getUserID(): number {
    return this.#data.userID;
  }

  setUserObject(userObject: unknown): void {
    this.#data.userObject = userObject ?? null;
  }

  /** For a loaded object with user parameters, it starts as a Hashtable from Integers to byte arrays. */
  getUserObject(): unknown {
    return this.#data.userObject;
  }

  addAnimationTrack(animationTrack: AnimationTrack): void {
    const data = this.#data;
    const track = dataOf(animationTrack, 'animationTrack');
    const { property, sequence } = track;
    if (!data.canAnimate(property))
      throw new IllegalArgumentException(`This object has no animated property ${property}`);
    if (data.tracks.includes(track)) throw new IllegalArgumentException('The track is already attached');
    if (data.tracks.some((other) => other.property === property && other.sequence.size !== sequence.size))
      throw new IllegalArgumentException('Another track of this property has keyframes of another size');
    data.tracks.push(track);
  }

  getAnimationTrack(index: number): AnimationTrack {
    const { tracks } = this.#data;
    return tracks[indexBelow(index, tracks.length, 'track')].owner;
  }

  removeAnimationTrack(animationTrack: AnimationTrack | null): void {
    this.#data.tracks = this.#data.tracks.filter(({ owner }) => owner !== animationTrack);
  }

  getAnimationTrackCount(): number {
    return this.#data.tracks.length;
  }
}

/** Visits each reachable object once, depth first, until one has the ID. */
function search(data: ObjectData, userID: number, seen: Set<ObjectData>): ObjectData | null {
  charge(CYCLES_PER_VISIT);
  if (data.userID === userID) return data;
  for (const next of data.references()) {
    if (next === null || seen.has(next)) continue;
    const found = search(next, userID, seen.add(next));
    if (found !== null) return found;
  }
  return null;
}
