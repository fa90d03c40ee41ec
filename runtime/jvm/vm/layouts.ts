import { JavaString } from '#api/java/lang/JavaString';
import { rebuildClass, rebuildObject, recipe } from '#checkpoint/recipes';
import { traceWith } from '#kernel';
import { dotted } from '../classfile/descriptors';
import { instanceBytes } from '../ir/timing';
import type { JavaClass } from '../link/java-class';
import type { JavaField } from '../link/members';
import { classesShapedLike, propertyAt, shapeOf } from '../link/shapes';
import { allocateOrCollect } from './arrays';
import { ClassObject } from './ClassObject';
import type { Bridge, Compiler, Property } from './contracts';
import { type Constructor, JavaObject, type Tagged } from './JavaObject';
import type { Machine } from './machine';

const { assign, defineProperties, defineProperty, setPrototypeOf } = Object;

/** Stands for an object until the API's constructor makes it, and takes the fields that are set before. */
export class Placeholder {
  readonly #layout: ObjectLayout | null;

  /** An instance of one of the API's own classes has no layout. */
  constructor(layout: ObjectLayout | null = null) {
    this.#layout = layout;
  }

  get isSubclass(): boolean {
    return this.#layout !== null;
  }

  /** Makes the object with the constructor of the API's class. */
  construct(values: readonly unknown[]): object {
    return assign(new this.#layout!.make(...values), this);
  }

  /** Turns an object that a named constructor of the API has made into the one that this stands for. */
  adopt(object: object): object {
    for (const [property, zero] of this.#layout!.properties) Reflect.set(object, property, zero);
    return assign(setPrototypeOf(object, this.#layout!.make.prototype), this);
  }
}

/** The property that holds the high half of a `long` field. */
export function highHalfOf({ property }: Pick<JavaField, 'property'>): string {
  return `${property}h`;
}

/** A field's properties with their first values. */
export function zeroesOf({ property, info }: JavaField): Property[] {
  return zeroesAt(property, info.descriptor);
}

/** `type` is a descriptor, or a kind of field. */
function zeroesAt(property: string, type: string): Property[] {
  const low: Property = [property, type.length > 1 || type === 'L' ? null : 0];
  return type === 'J' ? [low, [highHalfOf({ property }), 0]] : [low];
}

function propertiesOf(types: readonly JavaClass[]): Property[] {
  const properties: Property[] = [];
  shapeOf(types.map(({ fieldCounts }) => fieldCounts)).forEach((count, kind) => {
    for (let index = 0; index < count; index++)
      properties.push(...zeroesAt(propertyAt(types[0], kind, index), kind));
  });
  return properties;
}

/**
 * The JavaScript class of a class of the JAR, or of several that share a shape. One that extends the API really
 * extends its TypeScript class. The constructor of any other takes the id of the object's class.
 */
export class ObjectLayout {
  readonly make: Constructor;
  readonly properties: readonly Property[];

  constructor(machine: Machine, types: readonly JavaClass[]) {
    const { layouts, compiler, bridge } = machine;
    const [type] = types;
    const parent = type.isPlain ? type.root : type.parent!;
    this.properties = propertiesOf(types);
    const root = type.isPlain ? null : layouts.constructorOf(type.root)!;
    this.make = compiler.defineClass(this.properties, root, types.length > 1);
    const prototype = this.make.prototype as object;
    setPrototypeOf(prototype, layouts.constructorOf(parent)!.prototype);
    if (types.length > 1) {
      shareAmong(machine, types, this.make);
    } else {
      defineProperties(prototype, { $class: { value: type }, $id: { value: type.id } });
      // Changing the function's own `name` would make `instanceof` slow.
      defineProperty(this.make, 'className', { value: dotted(type.name) });
      const ownBytes = instanceBytes(type) - (parent.file === null ? 0 : instanceBytes(parent));
      traceWith(this.make, () => ownBytes);
      bridge.exposeToApi(machine, type, prototype);
    }
    rebuildObject(this, recipe(restoreLayout, machine, bridge, compiler, type));
    rebuildClass(this.make, recipe(makerOf, this));
  }
}

/** Makes a prototype look up by the object's id what would otherwise be the prototype's own. */
function shareAmong(machine: Machine, types: readonly JavaClass[], make: Constructor): void {
  const classes: JavaClass[] = [];
  const bytes: number[] = [];
  const exposed: Record<string, unknown>[] = [];
  const apiAncestors = new Set<JavaClass>();
  for (const type of types) {
    classes[type.id] = type;
    for (const ancestor of type.ancestors) if (ancestor.file === null) apiAncestors.add(ancestor);
  }
  const expose = (id: number): Record<string, unknown> => {
    machine.bridge.exposeToApi(machine, classes[id], (exposed[id] = {}));
    return exposed[id];
  };
  const methods = [...apiAncestors].flatMap((ancestor) => [...ancestor.methods.values()]);
  for (const name of new Set(methods.map((method) => method.name))) {
    defineProperty(make.prototype, name, {
      get(this: Tagged) {
        return (exposed[this.$id!] ?? expose(this.$id!))[name];
      },
    });
  }
  defineProperty(make.prototype, '$class', {
    get(this: Tagged) {
      return classes[this.$id!];
    },
  });
  traceWith(make, ({ $id }: Tagged) => (bytes[$id!] ??= instanceBytes(classes[$id!])));
}

/** A checkpoint's objects need their classes while the machine is still blank. */
function restoreLayout(machine: Machine, bridge: Bridge, compiler: Compiler, type: JavaClass): ObjectLayout {
  return assign(machine, { bridge, compiler }).layouts.of(type);
}

function makerOf({ make }: ObjectLayout): Constructor {
  return make;
}

function layoutsOf({ layouts }: Machine): Layouts {
  return layouts;
}

export class Layouts {
  readonly #layouts = new Map<JavaClass, ObjectLayout>();

  constructor(private readonly machine: Machine) {
    rebuildObject(this, recipe(layoutsOf, machine));
  }

  of(type: JavaClass): ObjectLayout {
    let layout = this.#layouts.get(type);
    if (layout !== undefined) return layout;
    const types = classesShapedLike(type);
    layout = new ObjectLayout(this.machine, types);
    for (const each of types) this.#layouts.set(each, layout);
    return layout;
  }

  /** The JavaScript class of a class's instances, or the holder of an API interface's constants. */
  constructorOf(type: JavaClass): Constructor | undefined {
    if (type.file !== null) return this.of(type).make;
    if (type.name === 'java/lang/Object') return JavaObject;
    if (type.name === 'java/lang/String') return JavaString as Constructor;
    return (type.name === 'java/lang/Class' ? ClassObject : type.api?.implementation) as
      Constructor | undefined;
  }

  /** An object before its constructor, or its placeholder. The caller charges the heap. */
  uninitialised(type: JavaClass): object {
    if (type.isPlain) return new (this.constructorOf(type)!)(type.id);
    return new Placeholder(type.file === null ? null : this.of(type));
  }

  /** The instruction `new`. */
  newObject(type: JavaClass): unknown {
    return allocateOrCollect(this.machine.phone.heap, instanceBytes(type), () => this.uninitialised(type));
  }
}
