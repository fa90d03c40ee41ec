import { BufferWriter } from './buffers';
import { constructorOf } from './classes';
import { probe } from './closures';
import { CONSTANTS, type Graph, Kind, Property, Tag } from './graph';
import { namedInstances, programNames, prototypeWith } from './names';
import { type Recipe, classRecipes, objectRecipes } from './recipes';
import { takeCellsBack } from './registry';
import { Shape, Shapes } from './shapes';

const { getOwnPropertyDescriptor, getPrototypeOf, is, values } = Object;
const { isArray } = Array;
const { isView } = ArrayBuffer;

/** How many of the objects that lead to a refused one are named. */
const PATH_LENGTH = 12;

/** A graph holds something that cannot be copied. The message gives the path to it. */
export class NotCapturable extends Error {}

/** What a graph refers to, but does not hold. */
export interface Outside {
  /** Whoever restores the graph gives a value for each of these names. */
  readonly names: ReadonlyMap<unknown, string>;
  /** Gives the recipe of an object that is made from those values, if it is one. */
  recipeOf(object: object): Recipe | undefined;
}

type WeakCollection = WeakMap<object, unknown> | WeakSet<object>;

function titleOf(value: unknown): string {
  if (typeof value === 'function')
    return `function ${value.name || String(value).replace(/\s+/g, ' ').slice(0, 60)}`;
  if (typeof value === 'symbol') return value.toString();
  const { constructor: type, [Symbol.toStringTag]: tag } = value as { [Symbol.toStringTag]?: string };
  return type?.name || tag || 'object';
}

class Serialiser {
  readonly #names = programNames();
  readonly #nodes: unknown[] = [];
  readonly #indices = new Map<unknown, number>();
  /** The node that first referred to each. */
  readonly #parents: number[] = [];
  readonly #starts: number[] = [];
  readonly #strings = new Map<string, number>();
  readonly #doubles: number[] = [];
  readonly #buffers = new BufferWriter();
  readonly #shapes = new Shapes();
  /** Each with the number of nodes that have been looked up in it. */
  readonly #weak = new Map<WeakCollection, number>();
  readonly #weakEntries: unknown[] = [];
  #tags = new Uint8Array(1 << 14);
  #words = new Int32Array(1 << 14);
  #size = 0;

  constructor(private readonly outside: Outside) {}

  run(root: object): Graph {
    const [nodes, starts] = [this.#nodes, this.#starts];
    this.#indexOf(root);
    while (starts.length < nodes.length) {
      while (starts.length < nodes.length) this.#writeNode(nodes[starts.push(this.#size) - 1]);
      this.#findWeakEntries();
    }
    starts.push(this.#size);
    this.#writeAll(this.#weakEntries);
    return {
      starts: Int32Array.from(starts),
      tags: this.#tags.slice(0, this.#size),
      words: this.#words.slice(0, this.#size),
      doubles: Float64Array.from(this.#doubles),
      strings: JSON.stringify([...this.#strings.keys()]),
      ...this.#buffers.finish(),
    };
  }

  /** A weak collection cannot be listed, so each object that the run can reach is looked up in it. */
  #findWeakEntries(): void {
    const nodes = this.#nodes;
    const count = nodes.length;
    for (const [collection, from] of this.#weak) {
      if (from === 0) for (const key of namedInstances) this.#findWeakEntry(collection, key);
      for (let at = from; at < count; at++) this.#findWeakEntry(collection, nodes[at] as object);
      this.#weak.set(collection, count);
    }
  }

  #findWeakEntry(collection: WeakCollection, key: object): void {
    if (!collection.has(key)) return;
    const value = collection instanceof WeakMap ? collection.get(key) : null;
    this.#weakEntries.push(collection, key, value);
    this.#indexOf(key);
    if (Object(value) === value || typeof value === 'symbol') this.#indexOf(value);
  }

  #indexOf(value: unknown): number {
    let index = this.#indices.get(value);
    if (index === undefined) {
      this.#indices.set(value, (index = this.#nodes.push(value) - 1));
      this.#parents.push(this.#starts.length - 1);
    }
    return index;
  }

  #put(tag: Tag, word: number): void {
    if (this.#size === this.#tags.length) this.#grow();
    this.#tags[this.#size] = tag;
    this.#words[this.#size++] = word;
  }

  #grow(): void {
    const [tags, words] = [this.#tags, this.#words];
    (this.#tags = new Uint8Array(tags.length * 4)).set(tags);
    (this.#words = new Int32Array(words.length * 4)).set(words);
  }

  #stringIndex(text: string): number {
    let index = this.#strings.get(text);
    if (index === undefined) this.#strings.set(text, (index = this.#strings.size));
    return index;
  }

  #write(value: unknown): void {
    if (typeof value === 'number') {
      if (is(value | 0, value)) this.#put(Tag.INTEGER, value);
      else this.#put(Tag.DOUBLE, this.#doubles.push(value) - 1);
    } else if (value === null) this.#put(Tag.CONSTANT, 0);
    else if (typeof value === 'string') this.#put(Tag.STRING, this.#stringIndex(value));
    else if (typeof value === 'bigint') this.#put(Tag.BIGINT, this.#stringIndex(`${value}`));
    else if (value === undefined || typeof value === 'boolean')
      this.#put(Tag.CONSTANT, CONSTANTS.indexOf(value));
    else this.#put(Tag.NODE, this.#indexOf(value));
  }

  #writeAll(list: readonly unknown[]): void {
    for (let at = 0; at < list.length; at++) this.#write(list[at]);
  }

  #writeNode(node: unknown): void {
    const external = this.outside.names.get(node);
    const name = external ?? this.#names.get(node);
    if (name !== undefined)
      return this.#writeAll([external === undefined ? Kind.NAMED : Kind.EXTERNAL, name]);
    if (typeof node === 'symbol') this.#refuse();
    const object = node as object;
    const prototype = getPrototypeOf(object);
    const recipe =
      classRecipes.get(prototype)?.(object as never) ??
      objectRecipes.get(object) ??
      this.outside.recipeOf(object);
    if (recipe !== undefined) {
      this.#writeRecipe(recipe);
    } else if (typeof object === 'function') {
      const held = probe(object as () => unknown);
      if (held !== null) this.#writeAll([Kind.CLOSURE, held.length, ...held]);
      else this.#writeRecipe([Reflect.get, prototypeWith(object) ?? this.#refuse(), object.name]);
    } else if (isArray(object)) {
      if ('groups' in object) this.#refuse();
      this.#write(Kind.ARRAY);
      this.#write((object as { $class?: unknown }).$class);
      this.#write(object.length);
      this.#writeAll(object);
    } else if (isView(object)) {
      // Node's Buffer is a Uint8Array to everything in the runtime.
      const type = object instanceof Uint8Array ? Uint8Array : constructorOf(prototype);
      const length = (object as Uint8Array).length ?? object.byteLength;
      this.#writeAll([Kind.VIEW, type, this.#buffers.add(object), object.byteOffset, length]);
    } else if (constructorOf(object) !== undefined) {
      this.#writeRecipe([Reflect.get, object.constructor, 'prototype']);
    } else if (object instanceof RegExp) {
      this.#writeRecipe([RegExp, object.source, object.flags]);
    } else if (prototype === Shape.prototype) {
      const { maker, properties } = object as Shape;
      this.#writeAll([Kind.SHAPE, maker, properties.length, ...properties.flat()]);
    } else {
      this.#writeObject(object, this.#shapes.of(object, prototype) ?? this.#refuse());
    }
  }

  #writeRecipe(recipe: Recipe): void {
    this.#write(Kind.REBUILT);
    this.#write(recipe.length);
    this.#writeAll(recipe);
  }

  #writeObject(object: object, shape: Shape): void {
    this.#write(Kind.OBJECT);
    this.#write(shape);
    for (const { read } of shape.lineage.descriptions) this.#writeAll(read!(object));
    if (shape.isSimple) this.#writeAll(values(object));
    else {
      for (const [key, kind] of shape.properties) {
        const { value, get, set } = getOwnPropertyDescriptor(object, key) as Record<string, unknown>;
        this.#writeAll(kind === Property.ACCESSOR ? [get, set] : [value]);
      }
    }
    if (object instanceof Map) {
      this.#write(object.size);
      for (const entry of object) this.#writeAll(entry);
    } else if (object instanceof Set) {
      this.#write(object.size);
      for (const member of object) this.#write(member);
    } else if (object instanceof WeakMap || object instanceof WeakSet) {
      this.#weak.set(object, 0);
    }
  }

  #refuse(): never {
    const path: string[] = [];
    for (let at = this.#starts.length - 1; at >= 0 && path.length < PATH_LENGTH; at = this.#parents[at])
      path.push(titleOf(this.#nodes[at]));
    throw new NotCapturable(`A checkpoint cannot hold ${path.join(' < ')}`);
  }
}

/** Copies all that an object can reach. Call it only between jobs. Throws `NotCapturable`. */
export function serialise(root: object, outside: Outside): Graph {
  try {
    return new Serialiser(outside).run(root);
  } finally {
    takeCellsBack();
  }
}
