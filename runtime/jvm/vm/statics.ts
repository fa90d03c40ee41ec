import { ExceptionInInitializerError, JavaError, NoClassDefFoundError } from '#api/java/lang/exceptions';
import { type Blocking, type PhoneThread, WaitSet, andThen, attempt, currentThread } from '#kernel';
import { ByteReader } from '../classfile/byte-reader';
import { STRING, dotted } from '../classfile/descriptors';
import type { JavaClass } from '../link/java-class';
import type { JavaField } from '../link/members';
import { Scope } from '../compiler/scope';
import { zeroesOf } from './layouts';
import type { Machine } from './machine';

/** An object with many more properties than this loses its fixed shape. */
const FIELDS_PER_HOLDER = 60;

/** Static fields, and the initialisation of classes (JVMS 5.5). */
export class Statics {
  readonly holders: object[] = [];
  readonly #machine: Machine;
  readonly #running = new Map<JavaClass, { thread: PhoneThread; waiters: WaitSet }>();
  readonly #failed = new Set<JavaClass>();

  constructor(machine: Machine) {
    this.#machine = machine;
  }

  holderOf(field: JavaField): object {
    if (field.holder !== null) return field.holder;
    const fields = [...field.owner.fields.values()].filter((each) => each.isStatic);
    for (let start = 0; start < fields.length; start += FIELDS_PER_HOLDER) {
      const group = fields.slice(start, start + FIELDS_PER_HOLDER);
      const scope = new Scope();
      const entries = group.flatMap((each) => {
        const constant = this.#constantOf(each);
        return zeroesOf(each).map(
          ([property, zero], half) => `${property}:${constant ? scope.name(constant) + `[${half}]` : zero}`,
        );
      });
      const holder = scope.evaluate<Record<string, unknown>>(`{${entries.join()}}`, 'java-statics');
      this.holders.push(holder);
      for (const each of group) each.holder = holder;
    }
    return field.holder!;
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
        throw error instanceof JavaError ? error : traces.causedBy(new ExceptionInInitializerError(), error);
      },
    );
  }

  #constantOf({ owner, info }: JavaField): unknown[] | null {
    if (info.body === null) return null;
    const constant = owner.file!.pool.constant(new ByteReader(info.body).u2());
    const kind =
      info.descriptor === STRING ? 'string' : 'BCSZ'.includes(info.descriptor) ? 'I' : info.descriptor;
    if (constant.kind !== kind) return null;
    if (constant.kind === 'J') return [constant.low, constant.high];
    return ['text' in constant ? this.#machine.intern(constant.text) : constant.value];
  }
}
