import { Throwable } from '#api/java/lang/Throwable';
import {
  ClassFormatError,
  ExceptionInInitializerError,
  JavaError,
  NoClassDefFoundError,
} from '#api/java/lang/exceptions';
import { rebuildClass, recipe } from '#checkpoint/recipes';
import {
  type Blocking,
  type PhoneThread,
  type Visitor,
  WaitSet,
  andThen,
  attempt,
  currentThread,
} from '#kernel';
import { ByteReader } from '../classfile/byte-reader';
import { STRING, dotted, isReference } from '../classfile/descriptors';
import type { JavaClass } from '../link/java-class';
import type { JavaField } from '../link/members';
import type { Compiler, Property } from './contracts';
import type { Constructor } from './JavaObject';
import { zeroesOf } from './layouts';
import type { Machine } from './machine';

/** An object with many more properties than this loses its fixed shape. */
const FIELDS_PER_HOLDER = 60;

type Holder = Record<string, unknown>;

/** `zeroes` is the JSON of its properties. */
function holderClass(compiler: Compiler, zeroes: string): Constructor {
  const make = compiler.defineClass(JSON.parse(zeroes), null);
  rebuildClass(make, recipe(holderClass, compiler, zeroes));
  return make;
}

/** Static fields, and the initialisation of classes (JVMS 5.5). */
export class Statics {
  readonly #holders = new Map<JavaField, Holder>();
  /** The fields that hold references, with their first values. */
  readonly #references: [Holder, ...Property][] = [];
  readonly #machine: Machine;
  readonly #running = new Map<JavaClass, { thread: PhoneThread; waiters: WaitSet }>();
  readonly #failed = new Set<JavaClass>();

  constructor(machine: Machine) {
    this.#machine = machine;
  }

  /** The object that has a static field as a property. */
  holderOf(field: JavaField): Holder {
    if (!this.#holders.has(field)) {
      const fields = [...field.owner.fields.values()].filter((each) => each.isStatic);
      const start = fields.indexOf(field) - (fields.indexOf(field) % FIELDS_PER_HOLDER);
      this.#makeHolder(fields.slice(start, start + FIELDS_PER_HOLDER));
    }
    return this.#holders.get(field)!;
  }

  /** A holder may be made before the midlet uses it, so the constants in it do not count. */
  visit(visitor: Visitor): void {
    for (const [holder, property, first] of this.#references)
      if (holder[property] !== first) visitor(holder[property]);
  }

  /** Whether the running thread is the one that initialises a class, and so may use it before that has ended. */
  isInitialising(type: JavaClass): boolean {
    return this.#running.get(type)?.thread === currentThread();
  }

  initialise(type: JavaClass): Blocking<void> {
    if (!type.uninitialised) return;
    if (this.#failed.has(type))
      throw new NoClassDefFoundError(`Could not initialize class ${dotted(type.name)}`);
    const thread = currentThread();
    const running = this.#running.get(type);
    if (running?.thread === thread) return;
    if (running !== undefined) return running.waiters.wait().then(() => this.initialise(type));
    const waiters = new WaitSet();
    this.#running.set(type, { thread, waiters });
    const finish = (): void => {
      this.#running.delete(type);
      waiters.wakeAll();
    };
    const { initialiser } = type;
    const { threads, traces } = this.#machine;
    return attempt(
      () =>
        andThen(this.initialise(type.parent!), () => initialiser?.isStatic && threads.call(initialiser, [])),
      () => {
        type.uninitialised = false;
        finish();
      },
      (error) => {
        this.#failed.add(type);
        finish();
        const isWrapped = error instanceof Throwable && !(error instanceof JavaError);
        throw isWrapped ? traces.causedBy(new ExceptionInInitializerError(), error) : error;
      },
    );
  }

  #makeHolder(fields: readonly JavaField[]): void {
    const properties = fields.map((field) => {
      const constant = this.#constantOf(field);
      return zeroesOf(field).map(([name, zero], half): Property => [name, constant?.[half] ?? zero]);
    });
    const { compiler } = this.#machine;
    const holder = new (holderClass(compiler, JSON.stringify(fields.flatMap(zeroesOf))))() as Holder;
    for (const [name, value] of properties.flat()) holder[name] = value;
    fields.forEach((field, index) => {
      this.#holders.set(field, holder);
      if (isReference(field.info.descriptor)) this.#references.push([holder, ...properties[index][0]]);
    });
  }

  #constantOf({ owner, info }: JavaField): unknown[] | null {
    if (info.body === null) return null;
    let constant;
    try {
      constant = owner.file!.pool.constant(new ByteReader(info.body).u2());
    } catch (error) {
      // The field keeps its zero, because a holder must be made alike whenever it is first needed.
      if (error instanceof ClassFormatError) return null;
      throw error;
    }
    const kind =
      info.descriptor === STRING ? 'string' : 'BCSZ'.includes(info.descriptor) ? 'I' : info.descriptor;
    if (constant.kind !== kind) return null;
    if (constant.kind === 'J') return [constant.low, constant.high];
    return ['text' in constant ? this.#machine.strings.literal(constant.text) : constant.value];
  }
}
