import { type Blocking, andThen, currentPhone } from '#kernel';
import { resourceOfClass } from '../io/resources';
import type { InputStream } from '../io/InputStream';
import { Throwable } from './Throwable';
import { notNull } from './checks';
import { ClassNotFoundException, InstantiationException } from './exceptions';

/** What a script tells `JavaClass` about one of its classes. An interface has no `type`. */
export interface ClassEntry {
  readonly type?: object;
  /** Makes an instance, for `newInstance`. */
  readonly create?: () => unknown;
  /** Runs its static initialiser, for `forName`. */
  readonly initialise?: () => unknown;
}

/** The API's own classes, by their Java names. The loader of scripts supplies them. */
export interface ApiClasses {
  find(name: string): ClassEntry | undefined;
  nameOf(type: object): string | undefined;
}

export class ScriptClasses {
  api!: ApiClasses;
  readonly entries = new Map<string, ClassEntry>();
  readonly names = new Map<unknown, string>();
  readonly objects = new Map<string, JavaClass>();
}

/** Java's `Class`, for a ported midlet that finds its classes by name. */
export class JavaClass {
  readonly #name: string;

  private constructor(name: string) {
    this.#name = name;
  }

  /** Gives the midlet's own classes their Java names. */
  static register(entries: Readonly<Record<string, ClassEntry>>): void {
    const classes = currentPhone().service(ScriptClasses);
    for (const [name, entry] of Object.entries(entries)) {
      classes.entries.set(name, entry);
      classes.names.set(entry.type, name);
    }
  }

  /** A class literal. */
  static named(name: string): JavaClass {
    const { objects } = currentPhone().service(ScriptClasses);
    return objects.get(name) ?? objects.set(name, new JavaClass(String(name))).get(name)!;
  }

  /** It finds the midlet's registered classes, and those of the handset's APIs. Await it if an initialiser does. */
  static forName(name: string): JavaClass {
    const entry = entryOf(notNull(name));
    if (entry === undefined) throw new ClassNotFoundException(name);
    return andThen(entry.initialise?.() as Blocking<unknown>, () => JavaClass.named(name)) as JavaClass;
  }

  /** `value.getClass()`. */
  static of(value: unknown): JavaClass {
    const { names, api } = currentPhone().service(ScriptClasses);
    if (typeof notNull(value) === 'string') return JavaClass.named('java.lang.String');
    const type = (value as object).constructor;
    return JavaClass.named(
      names.get(type) ?? (value instanceof Throwable ? value.name : api.nameOf(type)) ?? 'java.lang.Object',
    );
  }

  getName(): string {
    return this.#name;
  }

  /** A name with no first slash lies in the class's package. */
  getResourceAsStream(name: string): InputStream | null {
    return resourceOfClass(this.#name.slice(0, this.#name.lastIndexOf('.') + 1).replaceAll('.', '/'), name);
  }

  /** Await it if the constructor does. */
  newInstance(): object {
    const create = entryOf(this.#name)?.create;
    if (create === undefined) throw new InstantiationException(this.#name);
    return create() as object;
  }

  isArray(): boolean {
    return this.#name.startsWith('[');
  }

  isInterface(): boolean {
    return !this.isArray() && typeof entryOf(this.#name)?.type !== 'function';
  }

  isInstance(value: unknown): boolean {
    return value !== null && this.isAssignableFrom(JavaClass.of(value));
  }

  /** It knows superclasses, and not interfaces. */
  isAssignableFrom(other: JavaClass): boolean {
    const [own, theirs] = [this, other].map((each) => entryOf(each.#name)?.type);
    return (
      this === other ||
      this.#name === 'java.lang.Object' ||
      (typeof own === 'function' && typeof theirs === 'function' && theirs.prototype instanceof own)
    );
  }

  toString(): string {
    return `${this.isInterface() ? 'interface' : 'class'} ${this.#name}`;
  }
}

function entryOf(name: string): ClassEntry | undefined {
  const { entries, api } = currentPhone().service(ScriptClasses);
  return entries.get(name) ?? api.find(name);
}
