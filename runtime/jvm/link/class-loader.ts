import { type ApiClass, explainAbsence, findApiClass } from '#api/catalog';
import {
  ClassCircularityError,
  ClassFormatError,
  IncompatibleClassChangeError,
  LinkageError,
  NoClassDefFoundError,
} from '#api/java/lang/exceptions';
import { flagsOf } from '#api/listing';
import type { Profile, Resources } from '#kernel';
import { ABSTRACT, FINAL, INTERFACE, type MemberInfo, PUBLIC, readClassFile } from '../classfile/class-file';
import { classNameIn, dotted, isReference } from '../classfile/descriptors';
import { JavaClass } from './java-class';

/** Far above the dozen levels of real programs. */
const MAX_ANCESTRY = 200;

export type LinkFailure = LinkageError | NoClassDefFoundError;

export function isLinkFailure(error: unknown): error is LinkFailure {
  return error instanceof LinkageError || error instanceof NoClassDefFoundError;
}

/** A fresh copy of an error that was found while linking, for the code that meets it. */
export function copyOf(failure: LinkFailure): LinkFailure {
  return new (failure.constructor as typeof LinkageError)(failure.getMessage());
}

/** Finds classes in the API and then in the JAR. Loading runs none of their code, so the midlet cannot see it. */
export class ClassLoader {
  readonly #loaded = new Map<string, JavaClass | LinkFailure>();
  readonly #loading = new Set<string>();
  /** The place of each class among the JAR's, by its name. */
  readonly #numbers = new Map<string, number>();
  #descendants: Map<JavaClass, JavaClass[]> | null = null;

  constructor(
    readonly suite: Resources,
    readonly profile: Profile,
  ) {
    for (const path of suite.files.keys()) {
      if (path.endsWith('.class') && !path.startsWith('['))
        this.#numbers.set(path.slice(0, -'.class'.length), this.#numbers.size);
    }
  }

  /** The classes of the JAR that can be loaded. */
  get jarClasses(): JavaClass[] {
    return [...this.#numbers.keys()]
      .map((name) => this.tryLoad(name))
      .filter((type) => type instanceof JavaClass && type.file !== null) as JavaClass[];
  }

  /** The names of the JAR's classes that are loaded and need no more initialisation. */
  get initialisedNames(): string[] {
    const done = [...this.#loaded].filter(
      ([, type]) => type instanceof JavaClass && type.file && !type.uninitialised,
    );
    return done.map(([name]) => name);
  }

  /** Takes a name such as `java/lang/String`, or a valid descriptor of an array. */
  load(name: string): JavaClass {
    const found = this.tryLoad(name);
    if (found instanceof JavaClass) return found;
    throw copyOf(found);
  }

  tryLoad(name: string): JavaClass | LinkFailure {
    let found = this.#loaded.get(name);
    if (found !== undefined) return found;
    if (this.#loading.has(name)) return new ClassCircularityError(`${dotted(name)} is its own ancestor`);
    this.#loading.add(name);
    try {
      found = this.#define(name);
    } catch (error) {
      if (!isLinkFailure(error)) throw error;
      found = error;
    } finally {
      this.#loading.delete(name);
    }
    this.#loaded.set(name, found);
    return found;
  }

  /** Whether a class of this name exists, sound or not. */
  knows(name: string): boolean {
    if (name.startsWith('[')) return !name.endsWith(';') || this.knows(classNameIn(name.replace(/^\[+/, '')));
    if (this.#numbers.has(name) || this.#loaded.get(name) instanceof JavaClass) return true;
    return findApiClass(name, this.profile) !== undefined;
  }

  /** The JAR's classes whose instances are instances of `type`. A midlet can bring no others later. */
  concreteSubtypes(type: JavaClass): readonly JavaClass[] {
    return (this.#descendants ??= this.#indexJar()).get(type) ?? [];
  }

  #indexJar(): Map<JavaClass, JavaClass[]> {
    const descendants = new Map<JavaClass, JavaClass[]>();
    for (const type of this.jarClasses) {
      if (type.isAbstract) continue;
      for (const ancestor of type.ancestors) {
        if (!descendants.get(ancestor)?.push(type)) descendants.set(ancestor, [type]);
      }
    }
    return descendants;
  }

  #define(name: string): JavaClass {
    if (name.startsWith('[')) return this.#defineArray(name);
    const { suite, profile } = this;
    const api = findApiClass(name, profile);
    if (api !== undefined) return this.#defineApi(name, api);
    const bytes = suite.files.get(`${name}.class`);
    if (bytes !== undefined) return this.#defineFromJar(name, bytes);
    const cause = suite.unreadable?.get(`${name}.class`) ?? explainAbsence(name, profile);
    throw new NoClassDefFoundError(`${dotted(name)} (${cause})`);
  }

  #defineArray(name: string): JavaClass {
    const inner = name.slice(1);
    return new JavaClass(this, name, {
      flags: PUBLIC | FINAL | ABSTRACT,
      parent: this.load('java/lang/Object'),
      interfaces: [],
      element: isReference(inner) ? this.load(classNameIn(inner)) : undefined,
    });
  }

  #defineApi(name: string, api: ApiClass): JavaClass {
    const members = (kind: string): MemberInfo[] =>
      api.members
        .filter((member) => member.kind === kind)
        .map(({ name, descriptor, modifiers }) => ({
          name,
          descriptor,
          flags: flagsOf(modifiers),
          body: null,
        }));
    return new JavaClass(this, name, {
      flags: flagsOf(api.modifiers),
      parent: name === 'java/lang/Object' ? null : this.load(api.parent ?? 'java/lang/Object'),
      interfaces: api.interfaces.map((each) => this.load(each)),
      fields: members('field'),
      methods: members('method'),
      api,
    });
  }

  #defineFromJar(name: string, bytes: Uint8Array): JavaClass {
    let file;
    try {
      file = readClassFile(bytes);
    } catch (error) {
      if (!(error instanceof ClassFormatError)) throw error;
      throw new ClassFormatError(`${name}.class is damaged: ${error.message}`);
    }
    if (file.name !== name) throw new NoClassDefFoundError(`${name}.class holds ${dotted(file.name)}`);
    const tooDeep = (): Error => new ClassFormatError(`${dotted(name)} has over ${MAX_ANCESTRY} ancestors`);
    if (this.#loading.size > MAX_ANCESTRY) throw tooDeep();
    const parent = this.load(file.parent);
    const interfaces = file.interfaces.map((each) => this.load(each));
    const isOpen =
      parent.file !== null || parent.parent === null || typeof parent.api?.implementation === 'function';
    const wrong =
      !isOpen || parent.flags & (INTERFACE | FINAL) ? parent : interfaces.find((each) => !each.isInterface);
    if (wrong !== undefined) {
      throw new IncompatibleClassChangeError(`${dotted(name)} cannot inherit from ${dotted(wrong.name)}`);
    }
    const { flags, fields, methods } = file;
    const number = this.#numbers.get(name);
    const type = new JavaClass(this, name, { flags, parent, interfaces, fields, methods, file, number });
    if (type.ancestors.size > MAX_ANCESTRY) throw tooDeep();
    return type;
  }
}
