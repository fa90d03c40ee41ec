import { HostTraces } from '#api/java/lang/Throwable';
import { Monitors, type Phone } from '#kernel';
import type { ObjectConstant } from '../classfile/constant-pool';
import { ClassLoader } from '../link/class-loader';
import type { JavaMethod } from '../link/members';
import type { Bridge, Callable, Compiler } from './contracts';
import { MachineSlot } from './current-machine';
import { Executable } from './executable';
import { Layouts } from './layouts';
import { JavaMonitors } from './monitors';
import { ObjectClasses } from './object-classes';
import type { Observer } from './observer';
import { Probes } from './probes';
import { Statics } from './statics';
import { StringPool } from './string-pool';
import { Threads } from './threads';
import { Traces } from './traces';

/** The Java virtual machine of one launch. */
export class Machine {
  readonly loader: ClassLoader;
  readonly classes: ObjectClasses;
  readonly strings: StringPool;
  readonly monitors: JavaMonitors;
  /** @transient */
  readonly layouts: Layouts = new Layouts(this);
  readonly statics: Statics = new Statics(this);
  readonly threads: Threads = new Threads(this);
  readonly probes: Probes = new Probes(this);
  readonly traces: Traces = new Traces();
  /** Whether `System.gc` was called and its trace put off until the midlet can tell. */
  owesCollection = false;
  observer: Observer | null = null;

  /** @transient */
  readonly #executables = new Map<JavaMethod, Executable>();

  constructor(
    readonly phone: Phone,
    readonly bridge: Bridge,
    readonly compiler: Compiler,
  ) {
    this.loader = new ClassLoader(phone.suite, phone.profile);
    this.classes = new ObjectClasses(this.loader);
    this.strings = new StringPool(this.loader);
    this.monitors = new JavaMonitors(phone.service(Monitors));
    phone.service(MachineSlot).machine = this;
    phone.service(HostTraces).areWanted = false;
    phone.describeError = (error) => this.traces.describe(error);
    phone.heap.needsSafepoint = true;
    phone.heap.roots.add((visit, atSafepoint) => {
      this.statics.visit(visit);
      this.strings.kept.forEach((string) => visit(string));
      this.threads.visitFrames(visit, atSafepoint);
    });
  }

  /** What runs a method of the JAR. */
  executableOf(method: JavaMethod): Executable {
    let code = this.#executables.get(method);
    if (code === undefined) this.#executables.set(method, (code = new Executable(this, method)));
    return code;
  }

  /** What runs any method. */
  callableOf(method: JavaMethod): Callable {
    return method.isApi ? this.bridge.callOf(this, method, false, null) : this.executableOf(method);
  }

  /** The `String` or the `Class` that a constant stands for. */
  objectOf({ kind, text }: ObjectConstant): object {
    return kind === 'string' ? this.strings.literal(text) : this.classes.mirrorOf(this.loader.load(text));
  }

  /** The methods that have been called or linked. */
  get executables(): Iterable<Executable> {
    return this.#executables.values();
  }

  /** Sends every later call and loop to the interpreter, until it is hot again. The midlet cannot tell. */
  discardCompiledCode(): void {
    for (const code of this.#executables.values()) code.discard();
  }
}
