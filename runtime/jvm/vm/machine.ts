import { apiNameOf } from '#api/catalog';
import { JavaString, javaString } from '#api/java/lang/JavaString';
import { claimMemory } from '#api/java/lang/memory';
import { Monitors, type Phone, currentPhone } from '#kernel';
import { ClassLoader } from '../link/class-loader';
import { Dispatch } from '../link/dispatch';
import { type Constructor, JavaClass } from '../link/java-class';
import { ClassObject } from '../natives/ClassObject';
import { CLASS, JavaObject } from '../natives/JavaObject';
import { primitiveArrayName } from './arrays';
import { Layouts } from './layouts';
import { JavaMonitors } from './monitors';
import { Statics } from './statics';
import { Threads } from './threads';
import { Traces } from './traces';

const { getPrototypeOf } = Object;

/** The Java virtual machine of one launch. */
export class Machine {
  readonly loader: ClassLoader = new ClassLoader(this);
  readonly dispatch: Dispatch = new Dispatch(this);
  readonly layouts: Layouts = new Layouts();
  readonly statics: Statics = new Statics(this);
  readonly threads: Threads = new Threads(this);
  readonly traces: Traces = new Traces(this);
  readonly monitors: JavaMonitors;
  /** Whether `System.gc` was called and its trace put off until the midlet can tell. */
  owesCollection = false;

  readonly #interned = new Map<string, JavaString>();
  /** The strings that the midlet made and interned. They stay in the heap for good. */
  readonly #kept: JavaString[] = [];
  readonly #mirrors = new Map<JavaClass, ClassObject>();
  readonly #byPrototype = new Map<object, JavaClass>();

  constructor(readonly phone: Phone) {
    this.monitors = new JavaMonitors(phone.service(Monitors));
    phone.describeError = (error) => this.traces.describe(error);
    phone.heap.seesMoreAtRest = true;
    phone.heap.roots.add((visit, atRest) => {
      this.statics.holders.forEach(visit);
      this.#kept.forEach(visit);
      this.threads.visitFrames(visit, atRest);
    });
  }

  /** The one String with this text that literals share. It is `candidate` if there was none. */
  intern(text: string, candidate?: JavaString): JavaString {
    let string = this.#interned.get(text);
    if (string !== undefined) return string;
    if (candidate !== undefined) {
      claimMemory(text.length + 8);
      this.#kept.push(candidate);
    }
    this.#interned.set(text, (string = candidate ?? javaString(text)));
    return string;
  }

  mirrorOf(type: JavaClass): ClassObject {
    let mirror = this.#mirrors.get(type);
    if (mirror === undefined) this.#mirrors.set(type, (mirror = new ClassObject(type)));
    return mirror;
  }

  /** The JavaScript class of a class's instances, or the holder of an API interface's constants. */
  constructorOf(type: JavaClass): Constructor | undefined {
    if (type.file !== null) return this.layouts.of(type).make;
    if (type.name === 'java/lang/Object') return JavaObject;
    if (type.name === 'java/lang/String') return JavaString as Constructor;
    return (type.name === 'java/lang/Class' ? ClassObject : type.api?.implementation) as
      Constructor | undefined;
  }

  classOf(object: object): JavaClass {
    return (object as { [CLASS]?: JavaClass })[CLASS] ?? this.#classOfPrototype(getPrototypeOf(object));
  }

  #classOfPrototype(prototype: object | null): JavaClass {
    if (prototype === null) return this.loader.load('java/lang/Object');
    let type = this.#byPrototype.get(prototype);
    if (type === undefined) this.#byPrototype.set(prototype, (type = this.#identify(prototype)));
    return type;
  }

  #identify(prototype: object): JavaClass {
    const make = prototype.constructor as Constructor & { interfaces?: readonly string[] };
    if (prototype === JavaString.prototype) return this.loader.load('java/lang/String');
    if (prototype === ClassObject.prototype) return this.loader.load('java/lang/Class');
    if (prototype === Array.prototype) return this.loader.load('[Ljava/lang/Object;');
    const className = Object.hasOwn(make, 'className')
      ? (make as { className?: string }).className
      : undefined;
    const name = primitiveArrayName(make) ?? className?.replaceAll('.', '/') ?? apiNameOf(make);
    const listed = name === undefined ? undefined : this.loader.tryLoad(name);
    if (listed instanceof JavaClass) return listed;
    const parent = this.#classOfPrototype(getPrototypeOf(prototype));
    if (!Object.hasOwn(make, 'interfaces')) return parent;
    const interfaces = make
      .interfaces!.map((each) => this.loader.tryLoad(each))
      .filter((each) => each instanceof JavaClass);
    // Named for its interface, because a bundler may have renamed the class.
    return new JavaClass(this, `${make.interfaces![0]}Impl`, { flags: 0, parent, interfaces });
  }
}

export function currentMachine(): Machine {
  return currentPhone().service(Machine);
}
