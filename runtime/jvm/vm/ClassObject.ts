import type { InputStream } from '#api/java/io/InputStream';
import { resourceOfClass } from '#api/java/io/resources';
import { notNull } from '#api/java/lang/checks';
import {
  ClassNotFoundException,
  IllegalAccessException,
  InstantiationException,
} from '#api/java/lang/exceptions';
import { claimMemory } from '#api/java/lang/memory';
import { type Blocking, andThen, charge } from '#kernel';
import { PUBLIC } from '../classfile/class-file';
import { isValidName, dotted } from '../classfile/descriptors';
import { instanceBytes } from '../ir/timing';
import type { JavaClass } from '../link/java-class';
import { currentMachine } from './current-machine';

const LOOKUP_CYCLES = 200;

let typeOf: (mirror: ClassObject) => JavaClass;

/** `java.lang.Class`. */
export class ClassObject {
  readonly #type: JavaClass;
  readonly #name: string;

  static {
    typeOf = (mirror) => mirror.#type;
  }

  constructor(type: JavaClass) {
    this.#type = type;
    this.#name = dotted(type.name);
  }

  static forName(name: string): Blocking<ClassObject> {
    const machine = currentMachine();
    const binary = notNull(name).replaceAll('.', '/');
    charge(LOOKUP_CYCLES);
    if (name.includes('/') || !isValidName(binary) || !machine.loader.knows(binary))
      throw new ClassNotFoundException(name);
    const type = machine.loader.load(binary);
    return andThen(machine.statics.initialise(type), () => machine.classes.mirrorOf(type));
  }

  getName(): string {
    return this.#name;
  }

  getResourceAsStream(name: string): InputStream | null {
    return resourceOfClass(this.#type.packageName, name);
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
    return currentMachine().classes.isInstance(value, this.#type);
  }

  toString(): string {
    return `${this.#type.isInterface ? 'interface' : 'class'} ${this.getName()}`;
  }
}

/** `Class.newInstance`, which may use only a constructor that the code of `caller` could. */
export function newInstance(caller: JavaClass | null, mirror: ClassObject): Blocking<unknown> {
  const type = typeOf(mirror);
  const constructor = type.methods.get('<init>.()V');
  charge(LOOKUP_CYCLES);
  if (type.isAbstract || constructor?.isStatic !== false) throw new InstantiationException(mirror.getName());
  const isPublic = (type.flags & constructor.flags & PUBLIC) !== 0;
  const isNear = constructor.isPrivate ? caller === type : caller?.packageName === type.packageName;
  if (!isPublic && !isNear) throw new IllegalAccessException(mirror.getName());
  return instantiate(type);
}

/** Makes an object with its class's constructor that takes no arguments, which must exist. */
export function instantiate(type: JavaClass): Blocking<unknown> {
  const machine = currentMachine();
  const constructor = type.methods.get('<init>.()V')!;
  return andThen(machine.statics.initialise(type), () => {
    claimMemory(instanceBytes(type));
    const object = machine.layouts.uninitialised(type);
    return machine.threads.call(constructor, [object], (made) => (constructor.makesObject ? made : object));
  });
}
