import { BufferReader, type ViewConstructor } from './buffers';
import { lineageOf } from './classes';
import { CONSTANTS, type Graph, Kind, Property, Tag } from './graph';
import { factoryAt, valueNamed } from './names';
import { finishers } from './recipes';
import { type ClassDescription, mode } from './registry';

const { create, defineProperty, getPrototypeOf, hasOwn } = Object;

interface Shape {
  readonly maker: object | null;
  readonly descriptions: readonly ClassDescription[];
  readonly properties: readonly (readonly [PropertyKey, Property])[];
}

/** Makes an instance that has its class's private fields and V8's usual shape, but no values yet. */
export function blank<T>(Type: new (...values: never[]) => T): T {
  mode.isRestoring = true;
  try {
    return new Type();
  } finally {
    mode.isRestoring = false;
  }
}

/** First every node is made, and then each is filled, so cycles need no care. */
class Deserialiser {
  readonly #nodes: unknown[];
  readonly #strings: string[];
  readonly #buffers: BufferReader;
  #at = 0;

  constructor(
    private readonly graph: Graph,
    private readonly externals: ReadonlyMap<string, unknown>,
  ) {
    this.#nodes = Array.from({ length: graph.starts.length - 1 });
    this.#strings = JSON.parse(graph.strings);
    this.#buffers = new BufferReader(graph);
  }

  run(): unknown {
    const nodes = this.#nodes;
    const { starts, words } = this.graph;
    for (let index = 0; index < nodes.length; index++) this.#node(index);
    for (let index = 0; index < nodes.length; index++) this.#fill(index);
    for (this.#at = starts[nodes.length]; this.#at < words.length;) {
      const [collection, key, value] = this.#list(3) as [
        WeakMap<object, unknown> | WeakSet<object>,
        object,
        unknown,
      ];
      if (collection instanceof WeakMap) collection.set(key, value);
      else collection.add(key);
    }
    for (const node of nodes) finishers.get(getPrototypeOf(node))?.(node as never);
    return nodes[0];
  }

  readonly #next = (): unknown => {
    const { tags, words, doubles } = this.graph;
    const word = words[this.#at];
    switch (tags[this.#at++] as Tag) {
      case Tag.INTEGER:
        return word;
      case Tag.NODE:
        return this.#node(word);
      case Tag.CONSTANT:
        return CONSTANTS[word];
      case Tag.STRING:
        return this.#strings[word];
      case Tag.BIGINT:
        return BigInt(this.#strings[word]);
      case Tag.DOUBLE:
        return doubles[word];
    }
  };

  #list(length: number): unknown[] {
    const list: unknown[] = [];
    while (list.length < length) list.push(this.#next());
    return list;
  }

  #node(index: number): unknown {
    if (this.#nodes[index] === undefined) {
      const resumeAt = this.#at;
      this.#at = this.graph.starts[index];
      this.#nodes[index] = this.#make();
      this.#at = resumeAt;
    }
    return this.#nodes[index];
  }

  #make(): unknown {
    const next = this.#next;
    switch (next() as Kind) {
      case Kind.NAMED:
        return valueNamed(next() as string);
      case Kind.EXTERNAL: {
        const name = next() as string;
        if (!this.externals.has(name)) throw new Error(`The checkpoint needs ${name}, which this run lacks`);
        return this.externals.get(name);
      }
      case Kind.REBUILT: {
        const [make, ...parts] = this.#list(next() as number);
        return (make as (...parts: unknown[]) => unknown)(...parts);
      }
      case Kind.OBJECT: {
        const { maker } = next() as Shape;
        return typeof maker === 'function' ? blank(maker as new () => object) : create(maker);
      }
      case Kind.ARRAY: {
        // A Java array is made as the machine makes it, so that compiled code sees one kind of array.
        const $class = next();
        // oxlint-disable-next-line unicorn/no-new-array -- the argument is the length
        return $class === undefined ? [] : Object.assign(new Array(next()).fill(null), { $class });
      }
      case Kind.CLOSURE: {
        const [site, ...values] = this.#list(next() as number);
        const factory = factoryAt(site as string);
        return factory.apply(values[factory.length], values);
      }
      case Kind.VIEW:
        return this.#buffers.view(...(this.#list(4) as [ViewConstructor, number, number, number]));
      case Kind.SHAPE: {
        const maker = next() as object | null;
        const descriptions = typeof maker === 'function' ? lineageOf(maker.prototype)!.descriptions : [];
        const properties = Array.from({ length: next() as number }, () => this.#list(2));
        return { maker, descriptions, properties };
      }
    }
  }

  #fill(index: number): void {
    const next = this.#next;
    const node = this.#nodes[index];
    this.#at = this.graph.starts[index];
    const kind = next() as Kind;
    if (kind === Kind.OBJECT) return this.#fillObject(node as Record<PropertyKey, unknown>, next() as Shape);
    if (kind === Kind.ARRAY) {
      this.#at++;
      for (let at = 0, length = next() as number; at < length; at++) (node as unknown[])[at] = next();
    }
  }

  #fillObject(object: Record<PropertyKey, unknown>, { descriptions, properties }: Shape): void {
    const next = this.#next;
    for (const { read, write } of descriptions) write!(object, this.#list(read!(object).length));
    for (const [key, kind] of properties) {
      const enumerable = kind !== Property.HIDDEN;
      if (kind === Property.ACCESSOR)
        defineProperty(object, key, {
          get: next() as never,
          set: next() as never,
          enumerable,
          configurable: true,
        });
      else if (hasOwn(object, key)) object[key] = next();
      else defineProperty(object, key, { value: next(), enumerable, configurable: true, writable: true });
    }
    if (object instanceof Map) for (let left = next() as number; left > 0; left--) object.set(next(), next());
    else if (object instanceof Set) for (let left = next() as number; left > 0; left--) object.add(next());
  }
}

/**
 * Makes the objects of a graph again, and gives the root. A graph bypasses the verifier and can call any function
 * of the runtime, so it must come from this build and from nobody else.
 */
export function deserialise(graph: Graph, externals: ReadonlyMap<string, unknown>): unknown {
  return new Deserialiser(graph, externals).run();
}
