import { apiNameOf } from '#api/catalog';
import { JavaString } from '#api/java/lang/JavaString';
import type { ClassLoader } from '../link/class-loader';
import { JavaClass } from '../link/java-class';
import { primitiveArrayName } from './arrays';
import { ClassObject } from './ClassObject';
import type { Constructor, Tagged } from './JavaObject';

const { getPrototypeOf } = Object;

/** Finds the Java class of any object, be it the JAR's, the API's or an array. */
export class ObjectClasses {
  /** The mirrors that have been made of the JAR's classes, for compiled code. @transient */
  readonly mirrorsById: (ClassObject | undefined)[] = [undefined];
  readonly #byPrototype = new Map<object, JavaClass>();
  readonly #mirrors = new Map<JavaClass, ClassObject>();
  #string: JavaClass | null = null;

  constructor(private readonly loader: ClassLoader) {}

  of(object: object): JavaClass {
    if (object instanceof JavaString) return (this.#string ??= this.loader.load('java/lang/String'));
    return (object as Tagged).$class ?? this.#ofPrototype(getPrototypeOf(object));
  }

  isInstance(value: object | null, type: JavaClass): boolean {
    return value !== null && this.of(value).isSubtypeOf(type);
  }

  /** Whether `aastore` may put the value in the array. An array that does not know its class is an `Object[]`. */
  canStore(array: Tagged, value: object | null): boolean {
    const element = array.$class?.element;
    if (value === null || !element || element.parent === null) return true;
    const type = this.of(value);
    return type === element || type.isSubtypeOf(element);
  }

  /** The `java.lang.Class` of a class. */
  mirrorOf(type: JavaClass): ClassObject {
    let mirror = this.#mirrors.get(type);
    if (mirror === undefined) this.#mirrors.set(type, (mirror = new ClassObject(type)));
    if (type.id !== 0) this.mirrorsById[type.id] = mirror;
    return mirror;
  }

  #ofPrototype(prototype: object | null): JavaClass {
    if (prototype === null) return this.loader.load('java/lang/Object');
    let type = this.#byPrototype.get(prototype);
    if (type === undefined) this.#byPrototype.set(prototype, (type = this.#identify(prototype)));
    return type;
  }

  #identify(prototype: object): JavaClass {
    const make = prototype.constructor as Constructor & { interfaces?: readonly string[] };
    if (prototype === ClassObject.prototype) return this.loader.load('java/lang/Class');
    if (prototype === Array.prototype) return this.loader.load('[Ljava/lang/Object;');
    const className = Object.hasOwn(make, 'className')
      ? (make as { className?: string }).className
      : undefined;
    const name = primitiveArrayName(make) ?? className?.replaceAll('.', '/') ?? apiNameOf(make);
    const listed = name === undefined ? undefined : this.loader.tryLoad(name);
    if (listed instanceof JavaClass) return listed;
    const parent = this.#ofPrototype(getPrototypeOf(prototype));
    if (!Object.hasOwn(make, 'interfaces')) return parent;
    const interfaces = make
      .interfaces!.map((each) => this.loader.tryLoad(each))
      .filter((each) => each instanceof JavaClass);
    // Named for its interface, because a bundler may have renamed the class.
    return new JavaClass(this.loader, `${make.interfaces![0]}Impl`, { flags: 0, parent, interfaces });
  }
}
