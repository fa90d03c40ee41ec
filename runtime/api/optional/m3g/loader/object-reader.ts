import { IOException } from '#api/java/io/exceptions';
import { Integer } from '#api/java/lang/Integer';
import { claimMemory } from '#api/java/lang/memory';
import { Hashtable } from '#api/java/util/Hashtable';
import { AnimationTrack } from '../AnimationTrack';
import { Node } from '../Node';
import type { Object3D } from '../Object3D';
import { Transform } from '../Transform';
import type { Transformable } from '../Transformable';
import { type Budget, MOST_TRACKS, checkLimit } from './budget';
import { Reader } from './reader';

const BYTES_PER_PARAMETER = 32;

type Class<T> = abstract new (...values: never[]) => T;

/** The data of a superclass comes before what an object is made from. This applies it once the object exists. */
export type Applier<Base> = <T extends Base>(object: T) => T;

/** The objects of a file so far. */
export class ObjectTable {
  /** Index 0 is null, and index 1 is the header. */
  readonly objects: (Object3D | null)[] = [null, null];
  readonly referenced = new Set<Object3D>();

  get roots(): Object3D[] {
    return this.objects.filter(
      (object): object is Object3D => object !== null && !this.referenced.has(object),
    );
  }
}

/** Reads one object's data, with its references and the parts that belong to its abstract superclasses. */
export class ObjectReader extends Reader {
  constructor(
    bytes: Uint8Array,
    readonly table: ObjectTable,
    readonly budget: Budget,
  ) {
    super(bytes);
  }

  optional<T extends Object3D>(type: Class<T> | { prototype: T }): T | null {
    const index = this.uint32();
    if (index === 0) return null;
    const object = this.table.objects[index];
    if (!(object instanceof (type as Class<T>)))
      throw new IOException(`Reference ${index} is not to an earlier object of the right class`);
    this.table.referenced.add(object);
    return object;
  }

  required<T extends Object3D>(type: Class<T> | { prototype: T }): T {
    const object = this.optional(type);
    if (object === null) throw new IOException('A reference that is required is null');
    return object;
  }

  /** Reads a count, and then that many items of at least `size` bytes. Each counts as an object. */
  counted<T>(size: number, item: () => T): T[] {
    const count = this.uint32();
    this.budget.spend('objects', count);
    return this.repeat(count, size, item);
  }

  vector(): [number, number, number] {
    return [this.float(), this.float(), this.float()];
  }

  matrix(): Transform {
    const transform = new Transform();
    transform.set(this.floats(16));
    return transform;
  }

  object3D(): Applier<Object3D> {
    const userID = this.int32();
    const trackCount = this.uint32();
    checkLimit(trackCount, MOST_TRACKS, 'animation tracks on one object');
    const tracks = this.repeat(trackCount, 4, () => this.required(AnimationTrack));
    const parameters = this.#userParameters();
    return (object) => {
      object.setUserID(userID);
      object.setUserObject(parameters);
      for (const track of tracks) object.addAnimationTrack(track);
      return object;
    };
  }

  transformable(): Applier<Transformable> {
    const applyBase = this.object3D();
    const parts = this.boolean() && ([this.vector(), this.vector(), this.float(), this.vector()] as const);
    const matrix = this.boolean() && this.matrix();
    return (object) => {
      if (parts) {
        const [translation, scale, angle, axis] = parts;
        object.setTranslation(...translation);
        object.setScale(...scale);
        object.setOrientation(angle, ...axis);
      }
      if (matrix) object.setTransform(matrix);
      return applyBase(object);
    };
  }

  node(): Applier<Node> {
    const applyBase = this.transformable();
    const isRendered = this.boolean();
    const isPickable = this.boolean();
    const alpha = Math.fround(this.byte() / 255);
    const scope = this.int32();
    const alignment =
      this.boolean() && ([this.byte(), this.byte(), this.optional(Node), this.optional(Node)] as const);
    return (node) => {
      node.setRenderingEnable(isRendered);
      node.setPickingEnable(isPickable);
      node.setAlphaFactor(alpha);
      node.setScope(scope);
      if (alignment) {
        const [zTarget, yTarget, zReference, yReference] = alignment;
        node.setAlignment(zReference, zTarget, yReference, yTarget);
      }
      return applyBase(node);
    };
  }

  #userParameters(): Hashtable<Integer, Int8Array> | null {
    const count = this.uint32();
    if (count === 0) return null;
    this.require(8 * count);
    this.budget.spend('objects', count);
    const table = new Hashtable<Integer, Int8Array>();
    for (let i = 0; i < count; i++) {
      const id = new Integer(this.int32());
      const value = this.bytes(this.uint32());
      this.budget.hold(BYTES_PER_PARAMETER + value.length);
      claimMemory(value.length);
      if (table.put(id, new Int8Array(value)) !== null)
        throw new IOException('A user parameter is given twice');
    }
    return table;
  }
}
