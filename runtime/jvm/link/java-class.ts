import type { ApiClass } from '#api/catalog';
import { ABSTRACT, type ClassFile, INTERFACE, type MemberInfo } from '../classfile/class-file';
import type { ClassLoader } from './class-loader';
import { JavaField, JavaMethod, memberKey } from './members';
import { type FieldCounts, type FieldNames, nameFields } from './shapes';

export interface ClassParts {
  readonly flags: number;
  readonly parent: JavaClass | null;
  readonly interfaces: readonly JavaClass[];
  readonly fields?: readonly MemberInfo[];
  readonly methods?: readonly MemberInfo[];
  readonly file?: ClassFile;
  readonly number?: number;
  readonly api?: ApiClass;
  readonly element?: JavaClass;
}

/** A class of the JAR (it has a `file`), of the API (it has `api`), or of arrays. It belongs to one launch. */
export class JavaClass {
  readonly flags: number;
  readonly parent: JavaClass | null;
  readonly interfaces: readonly JavaClass[];
  readonly file: ClassFile | null;
  /** Its place among the JAR's classes, or -1. */
  readonly number: number;
  readonly api: ApiClass | null;
  /** The class of an array's elements, where they are references. */
  readonly element: JavaClass | null;
  /** Itself, and all that it extends and implements: classes first, the nearest first. */
  readonly ancestors: ReadonlySet<JavaClass>;
  /** The nearest ancestor that is not the JAR's, which makes the instances. */
  readonly root: JavaClass;
  /** The furthest superclass that is the JAR's, or itself. */
  readonly family: JavaClass;
  /** Whether it or a superclass has a static initialiser that has not run to its end. */
  uninitialised: boolean;
  /** Whether it was ever `uninitialised`, and whether a rollback has made it so again. Compiled code then keeps its checks. */
  readonly needsInitialising: boolean;
  wasRolledBack = false;
  readonly #parts: ClassParts;
  // Every class of a JAR is loaded to learn its ancestors, but most are never used.
  #fields: Map<string, JavaField> | undefined;
  #methods: Map<string, JavaMethod> | undefined;
  #instanceFields: JavaField[] | undefined;
  #fieldNames: FieldNames | undefined;
  /** A store to an array asks about the same class again and again. */
  #lastSupertype: JavaClass | null = null;

  constructor(
    readonly loader: ClassLoader,
    readonly name: string,
    parts: ClassParts,
  ) {
    const { parent, interfaces } = parts;
    this.flags = parts.flags;
    this.parent = parent;
    this.interfaces = interfaces;
    this.file = parts.file ?? null;
    this.number = parts.number ?? -1;
    this.api = parts.api ?? null;
    this.element = parts.element ?? null;
    this.root = this.file === null ? this : parent!.root;
    this.family = parent?.file ? parent.family : this;
    const ancestors = new Set<JavaClass>([this]);
    for (const each of parent === null ? interfaces : [parent, ...interfaces]) {
      for (const ancestor of each.ancestors) ancestors.add(ancestor);
    }
    this.ancestors = ancestors;
    this.#parts = parts;
    const hasInitialiser = parts.methods?.some(
      ({ name, descriptor }) => name === '<clinit>' && descriptor === '()V',
    );
    this.needsInitialising = hasInitialiser === true || (parent?.needsInitialising ?? false);
    this.uninitialised = hasInitialiser === true || (parent?.uninitialised ?? false);
  }

  get fields(): ReadonlyMap<string, JavaField> {
    if (this.#fields !== undefined) return this.#fields;
    const { properties } = this.#naming;
    return (this.#fields = byKey(
      this.#parts.fields,
      (info, index) => new JavaField(this, info, properties[index]),
    ));
  }

  get methods(): ReadonlyMap<string, JavaMethod> {
    return (this.#methods ??= byKey(this.#parts.methods, (info) => new JavaMethod(this, info)));
  }

  /** How many fields of each kind the JAR's classes give an instance. */
  get fieldCounts(): FieldCounts {
    return this.#naming.counts;
  }

  get #naming(): FieldNames {
    return (this.#fieldNames ??= nameFields(this, this.#parts.fields ?? []));
  }

  /** The fields that the JAR's classes give an instance, those of its superclasses first. */
  get instanceFields(): readonly JavaField[] {
    if (this.file === null) return [];
    return (this.#instanceFields ??= [
      ...this.parent!.instanceFields,
      ...[...this.fields.values()].filter((field) => !field.isStatic),
    ]);
  }

  /** What its instances have as their `$id`. It is 0 for the API's classes and for arrays. */
  get id(): number {
    return this.number + 1;
  }

  get isInterface(): boolean {
    return (this.flags & INTERFACE) !== 0;
  }

  get isAbstract(): boolean {
    return (this.flags & (ABSTRACT | INTERFACE)) !== 0;
  }

  get isArray(): boolean {
    return this.name.startsWith('[');
  }

  /** Whether instances owe nothing to the API, so that they exist before their constructor runs. */
  get isPlain(): boolean {
    return this.root.parent === null;
  }

  get packageName(): string {
    return this.name.slice(0, this.name.lastIndexOf('/') + 1);
  }

  get initialiser(): JavaMethod | undefined {
    return this.methods.get('<clinit>.()V');
  }

  isSubtypeOf(other: JavaClass): boolean {
    if (other === this.#lastSupertype) return true;
    if (this.ancestors.has(other)) {
      this.#lastSupertype = other;
      return true;
    }
    return this.element !== null && other.element !== null && this.element.isSubtypeOf(other.element);
  }

  /** Field resolution: the class, then its interfaces, then its superclass (JVMS 5.4.3.2). */
  findField(key: string): JavaField | undefined {
    const own = this.fields.get(key);
    if (own !== undefined) return own;
    for (const direct of this.interfaces) {
      for (const each of direct.ancestors) if (each.fields.has(key)) return each.fields.get(key);
    }
    return this.parent?.findField(key);
  }

  /** Method resolution: the class and its superclasses, then their interfaces (JVMS 5.4.3.3). */
  findMethod(key: string): JavaMethod | undefined {
    for (const each of this.ancestors) if (each.methods.has(key)) return each.methods.get(key);
    return undefined;
  }

  /** The method that a virtual call of `declared` runs on an instance of this class (JVMS 5.4.6). */
  select(declared: JavaMethod): JavaMethod {
    if (this === declared.owner || this.parent === null) return this.methods.get(declared.key) ?? declared;
    const inherited = this.parent.select(declared);
    const own = this.methods.get(declared.key);
    if (own === undefined || own.isStatic || own.isPrivate) return inherited;
    const hidden = inherited.isPackagePrivate && !inherited.owner.isInterface && !declared.owner.isInterface;
    return hidden && inherited.owner.packageName !== this.packageName ? inherited : own;
  }
}

function byKey<T>(infos: ClassParts['fields'], make: (info: MemberInfo, index: number) => T): Map<string, T> {
  const members = new Map<string, T>();
  infos?.forEach((info, index) => members.set(memberKey(info.name, info.descriptor), make(info, index)));
  return members;
}
