import type { InputStream } from '#api/java/io/InputStream';
import { getResourceAsStream } from '#api/java/io/resources';
import {
  ClassNotFoundException,
  IllegalAccessException,
  InstantiationException,
} from '#api/java/lang/exceptions';
import { type Blocking, andThen, charge } from '#kernel';
import { isValidName, dotted } from '../classfile/descriptors';
import type { JavaClass } from '../link/java-class';
import { nullPointer } from '../vm/faults';
import { currentMachine } from '../vm/machine';

const LOOKUP_CYCLES = 200;

/** `java.lang.Class`. */
export class ClassObject {
  readonly #type: JavaClass;

  constructor(type: JavaClass) {
    this.#type = type;
  }

  static forName(name: string): Blocking<ClassObject> {
    const machine = currentMachine();
    const binary = (name ?? nullPointer()).replaceAll('.', '/');
    charge(LOOKUP_CYCLES);
    if (name.includes('/') || !isValidName(binary) || !machine.loader.knows(binary))
      throw new ClassNotFoundException(name);
    const type = machine.loader.load(binary);
    return andThen(machine.statics.initialise(type), () => machine.mirrorOf(type));
  }

  getName(): string {
    return dotted(this.#type.name);
  }

  /** A name with no first slash lies in the class's package or, as handsets also allow, at the JAR's root. */
  getResourceAsStream(name: string): InputStream | null {
    const near = name.startsWith('/') ? null : getResourceAsStream(this.#type.packageName + name);
    return near ?? getResourceAsStream(name);
  }

  isArray(): boolean {
    return this.#type.isArray;
  }

  isInterface(): boolean {
    return this.#type.isInterface;
  }

  isAssignableFrom(other: ClassObject): boolean {
    return other.#type.isSubtypeOf(this.#type);
  }

  isInstance(value: object | null): boolean {
    return value !== null && this.#type.machine.classOf(value).isSubtypeOf(this.#type);
  }

  newInstance(): Blocking<unknown> {
    const type = this.#type;
    const constructor = type.methods.get('<init>.()V');
    charge(LOOKUP_CYCLES);
    if (type.isAbstract || constructor?.isStatic !== false) throw new InstantiationException(this.getName());
    if (constructor.isPrivate) throw new IllegalAccessException(this.getName());
    return instantiate(type);
  }

  toString(): string {
    return `${this.#type.isInterface ? 'interface' : 'class'} ${this.getName()}`;
  }
}

/** Makes an object with its class's constructor that takes no arguments, which must exist. */
export function instantiate(type: JavaClass): Blocking<unknown> {
  const { machine } = type;
  const constructor = type.methods.get('<init>.()V')!;
  return andThen(machine.statics.initialise(type), () => {
    if (!type.isPlain)
      return machine.threads.call(constructor, [type.file && machine.layouts.of(type).blank()]);
    const object = new (machine.constructorOf(type)!)();
    return type.file === null ? object : machine.threads.call(constructor, [object], () => object);
  });
}
