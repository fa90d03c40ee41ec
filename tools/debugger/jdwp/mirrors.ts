import { JavaString } from '#api/java/lang/JavaString';
import { JavaClass } from '#jvm/link/java-class';
import { JavaField, JavaMethod, memberKey } from '#jvm/link/members';
import { ClassObject } from '#jvm/vm/ClassObject';
import type { Machine } from '#jvm/vm/machine';
import { PhoneThread } from '#kernel';
import { ErrorCode, type PacketWriter, demand } from './packets';

/** CLDC has no thread groups, but the protocol puts every thread in one. */
export const THREAD_GROUP = {};

enum TypeTag {
  CLASS = 1,
  INTERFACE = 2,
  ARRAY = 3,
}

function fieldKey({ info }: JavaField): string {
  return memberKey(info.name, info.descriptor);
}

/** Classes and members are known by name, so that breakpoints outlast a restart of the midlet. */
function keyOf(thing: object): unknown {
  if (thing instanceof JavaClass) return thing.name;
  if (thing instanceof JavaMethod) return `${thing.owner.name};${thing.key}`;
  return thing instanceof JavaField ? `${thing.owner.name};${fieldKey(thing)}` : thing;
}

/** The IDs by which a debugger knows classes, members, threads and objects. 0 stands for null. */
export class Mirrors {
  readonly #ids = new Map<unknown, number>();
  readonly #things: (object | null)[] = [null];

  /** `machine` is that of the present launch. */
  constructor(public machine: Machine) {}

  idOf(thing: object | null): number {
    if (thing === null) return 0;
    const key = keyOf(thing);
    if (!this.#ids.has(key)) this.#ids.set(key, this.#things.push(thing) - 1);
    return this.#ids.get(key)!;
  }

  objectOrNull(id: number): object | null {
    return id === 0 ? null : this.object(id);
  }

  object(id: number): object {
    const thing = this.#things[id];
    const isMember = thing instanceof JavaMethod || thing instanceof JavaField;
    demand(thing && !isMember && !(thing instanceof JavaClass), ErrorCode.INVALID_OBJECT);
    return thing;
  }

  thread(id: number): PhoneThread {
    const thing = this.#things[id];
    demand(thing instanceof PhoneThread, ErrorCode.INVALID_THREAD);
    return thing;
  }

  type(id: number): JavaClass {
    const thing = this.#things[id];
    demand(thing instanceof JavaClass, ErrorCode.INVALID_CLASS);
    return this.#present(thing);
  }

  method(id: number): JavaMethod {
    const thing = this.#things[id];
    demand(thing instanceof JavaMethod, ErrorCode.INVALID_METHODID);
    return this.#present(thing.owner).methods.get(thing.key)!;
  }

  field(id: number): JavaField {
    const thing = this.#things[id];
    demand(thing instanceof JavaField, ErrorCode.INVALID_FIELDID);
    return this.#present(thing.owner).fields.get(fieldKey(thing))!;
  }

  typeOf(object: object): JavaClass {
    const { loader, classes } = this.machine;
    return object instanceof PhoneThread ? loader.load('java/lang/Thread') : classes.of(object);
  }

  /** The letter that goes before an object's ID. */
  tagOf(object: object | null): string {
    if (object instanceof JavaString) return 's';
    if (object instanceof ClassObject) return 'c';
    return object !== null && this.typeOf(object).isArray ? '[' : 'L';
  }

  writeType(out: PacketWriter, type: JavaClass): PacketWriter {
    const tag = type.isArray ? TypeTag.ARRAY : type.isInterface ? TypeTag.INTERFACE : TypeTag.CLASS;
    return out.byte(tag).id(this.idOf(type));
  }

  writeLocation(out: PacketWriter, method: JavaMethod | null, offset: number): void {
    if (method === null) out.byte(TypeTag.CLASS).id(0);
    else this.writeType(out, method.owner);
    out.id(this.idOf(method)).id(offset);
  }

  /** The class of the same name in the present launch. */
  #present(type: JavaClass): JavaClass {
    const found = type.loader === this.machine.loader ? type : this.machine.loader.tryLoad(type.name);
    return found instanceof JavaClass ? found : type;
  }
}
