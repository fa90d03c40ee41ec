// A checkpoint makes new objects, whose code has to be compiled again. A savepoint puts the old values back into the
// same objects, so that all compiled code stays valid. It is of use only in the thread that took it.
import { constructorOf } from './classes';
import { probe } from './closures';
import { namedInstances, programNames, prototypeWith } from './names';
import { type Undo, classRecipes, objectRecipes, savers } from './recipes';
import { takeCellsBack } from './registry';
import { NotCapturable, type Outside } from './serialise';
import { type Shape, Shapes } from './shapes';
import { saveBytes } from './saved-bytes';

const { getOwnPropertyDescriptor, getPrototypeOf, values } = Object;
const { ownKeys } = Reflect;

type WeakCollection = WeakMap<object, unknown> | WeakSet<object>;

/** About what an object takes in a savepoint, without its arrays of numbers. */
const BYTES_PER_OBJECT = 200;

export class Savepoint {
  /** The memory that it does not share with an earlier savepoint, roughly. */
  readonly bytes: number;
  readonly #objects: readonly object[];
  readonly #undos: readonly Undo[];
  readonly #weak: ReadonlyMap<WeakCollection, ReadonlyMap<object, unknown>>;

  /** Saves all that an object can reach. Call it only between jobs. Throws `NotCapturable`. */
  constructor(root: object, outside: Outside) {
    const walk = new Walk(outside);
    const { undos, objects } = walk;
    try {
      walk.run(root);
    } finally {
      for (const [cell, assign] of takeCellsBack()) undos.push(() => assign(cell.value));
    }
    const { copied, undo } = saveBytes(walk.views);
    this.bytes = copied + objects.size * BYTES_PER_OBJECT;
    this.#objects = [...objects];
    this.#undos = [...undos, undo];
    this.#weak = walk.weak;
  }

  /** It may be called any number of times, and in any order with the other savepoints of a run. */
  rollBack(): void {
    for (const undo of this.#undos) undo();
    for (const [collection, entries] of this.#weak) {
      for (const key of this.#objects) collection.delete(key);
      for (const [key, value] of entries) {
        if (collection instanceof WeakMap) collection.set(key, value);
        else collection.add(key);
      }
    }
  }
}

/** Visits the objects that a checkpoint would copy, and notes how to undo any change to each. */
class Walk {
  readonly objects = new Set<object>();
  readonly undos: Undo[] = [];
  readonly views: ArrayBufferView[] = [];
  readonly weak = new Map<WeakCollection, Map<object, unknown>>();
  readonly #names = programNames();
  readonly #shapes = new Shapes();

  constructor(private readonly outside: Outside) {}

  run(root: object): void {
    this.#reach([root, ...namedInstances]);
    // A set's iterator also gives the members that are added on the way.
    for (const object of this.objects) this.#save(object);
  }

  #reach<List extends readonly unknown[]>(list: List): List {
    for (let at = 0; at < list.length; at++) {
      const value = list[at];
      if (typeof value === 'object' ? value !== null : typeof value === 'function')
        this.objects.add(value as object);
    }
    return list;
  }

  #save(object: object): void {
    for (const collection of this.weak.keys()) this.#saveWeakEntry(collection, object);
    const { outside, undos } = this;
    if (outside.names.has(object) || this.#names.has(object)) return;
    const prototype = getPrototypeOf(object);
    const undo = savers.get(prototype)?.(object as never);
    if (undo !== undefined) undos.push(undo);
    if (classRecipes.has(prototype) || objectRecipes.has(object) || outside.recipeOf(object)) return;
    if (typeof object === 'function') {
      const held = probe(object as () => unknown);
      if (held !== null) this.#reach(held);
      else if (prototypeWith(object) === undefined) throw new NotCapturable('It holds an unknown function');
    } else if (Array.isArray(object)) {
      const elements = this.#reach(object.slice());
      undos.push(() => {
        if (object.length > elements.length) object.length = elements.length;
        for (let at = 0; at < elements.length; at++) object[at] = elements[at];
      });
    } else if (ArrayBuffer.isView(object)) {
      this.views.push(object);
    } else if (constructorOf(object) === undefined && !(object instanceof RegExp)) {
      const shape = this.#shapes.of(object, prototype);
      if (shape === null) throw new NotCapturable('It holds an object of an unknown class');
      this.#saveFields(object as Record<PropertyKey, unknown>, shape);
      this.#saveMembers(object);
    }
  }

  #saveFields(object: Record<PropertyKey, unknown>, { lineage, properties, isSimple }: Shape): void {
    for (const { read, write } of lineage.descriptions) {
      const fields = this.#reach(read!(object));
      this.undos.push(() => write!(object, fields));
    }
    const descriptors = isSimple ? null : properties.map(([key]) => getOwnPropertyDescriptor(object, key)!);
    const saved = this.#reach(descriptors?.flatMap(values) ?? values(object));
    this.undos.push(() => {
      for (let at = 0; at < properties.length; at++) {
        if (descriptors !== null) Reflect.defineProperty(object, properties[at][0], descriptors[at]);
        else if (!Object.is(object[properties[at][0]], saved[at])) object[properties[at][0]] = saved[at];
      }
      const keys = ownKeys(object);
      if (keys.length === properties.length) return;
      for (const key of keys.reverse()) {
        if (!lineage.omitted.has(key) && !properties.some(([kept]) => kept === key))
          Reflect.deleteProperty(object, key);
      }
    });
  }

  #saveMembers(object: object): void {
    if (object instanceof Map) {
      const [keys, members] = [this.#reach([...object.keys()]), this.#reach([...object.values()])];
      this.undos.push(() => (object.clear(), keys.forEach((key, at) => object.set(key, members[at]))));
    } else if (object instanceof Set) {
      const members = this.#reach([...object]);
      this.undos.push(() => (object.clear(), members.forEach((member) => object.add(member))));
    } else if (object instanceof WeakMap || object instanceof WeakSet) {
      this.weak.set(object, new Map());
      for (const key of this.objects) this.#saveWeakEntry(object, key);
    }
  }

  /** A weak collection cannot be listed, so each object that the run can reach is looked up in it. */
  #saveWeakEntry(collection: WeakCollection, key: object): void {
    if (!collection.has(key)) return;
    const [value] = this.#reach([collection instanceof WeakMap ? collection.get(key) : null]);
    this.weak.get(collection)!.set(key, value);
  }
}
