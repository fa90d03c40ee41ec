import { type Lineage, constructorOf, lineageOf } from './classes';
import { Property } from './graph';

const { getOwnPropertyDescriptor, getOwnPropertySymbols, keys } = Object;

const NO_LINEAGE: Lineage = { descriptions: [], omitted: new Set() };

/** What objects of one class with the same properties share. A graph holds it once. */
export class Shape {
  readonly properties: (readonly [key: PropertyKey, kind: Property])[];
  /** Whether `Object.values` gives exactly its properties. */
  readonly isSimple: boolean;

  constructor(
    /** A constructor, or else the prototype. */
    readonly maker: object | null,
    readonly lineage: Lineage,
    /** The enumerable names and all the symbols, by which another object is matched. */
    readonly keys: readonly PropertyKey[],
    sample: object,
  ) {
    const copied = Reflect.ownKeys(sample).filter((key) => !lineage.omitted.has(key));
    this.properties = copied.map((key) => {
      const descriptor = getOwnPropertyDescriptor(sample, key)!;
      if (!('value' in descriptor)) return [key, Property.ACCESSOR];
      return [key, descriptor.enumerable ? Property.PLAIN : Property.HIDDEN];
    });
    this.isSimple =
      copied.length === keys.length &&
      this.properties.every(([key, kind]) => kind === Property.PLAIN && typeof key === 'string');
  }
}

function haveSameKeys(a: readonly PropertyKey[], b: readonly PropertyKey[]): boolean {
  if (a.length !== b.length) return false;
  for (let at = 0; at < a.length; at++) if (a[at] !== b[at]) return false;
  return true;
}

/** The shapes of one graph. */
export class Shapes {
  readonly #latest = new Map<object | null, Shape>();
  readonly #all = new Map<object | null, Map<string, Shape>>();

  /** Null if the object's class cannot be copied. */
  of(object: object, prototype: object | null): Shape | null {
    const own: PropertyKey[] = object instanceof Error ? Object.getOwnPropertyNames(object) : keys(object);
    for (const symbol of getOwnPropertySymbols(object)) own.push(symbol);
    const latest = this.#latest.get(prototype);
    if (latest !== undefined && haveSameKeys(latest.keys, own)) return latest;
    const siblings = this.#all.get(prototype) ?? new Map<string, Shape>();
    const title = own.map(String).join();
    let shape = siblings.get(title);
    if (shape === undefined || !haveSameKeys(shape.keys, own)) {
      const type = prototype === null ? undefined : constructorOf(prototype);
      const inherits = type === undefined && !(Symbol.iterator in object);
      const lineage = inherits ? NO_LINEAGE : lineageOf(prototype!);
      if (lineage === null) return null;
      this.#all.set(
        prototype,
        siblings.set(title, (shape = new Shape(type ?? prototype, lineage, own, object))),
      );
    }
    this.#latest.set(prototype, shape);
    return shape;
  }
}
