import { classNameIn, descriptorOf } from '#jvm/classfile/descriptors';
import { NULL } from '#jvm/ir/types';
import type { ClassLoader } from '#jvm/link/class-loader';
import { JavaClass } from '#jvm/link/java-class';
import type { JavaField, JavaMethod } from '#jvm/link/members';
import type { ApiDeclarations } from './api-declarations';
import { type Routine, type Statement, Variable, forEachExpression } from './tree';
import { UnionFind } from './union-find';

export const OBJECT_CLASS = 'java/lang/Object';

/** A place where the port falls short of readable, or may not do what the original does. */
export interface Remark {
  readonly place: string;
  readonly text: string;
}

/** The methods of the JAR that override each other, or are overridden together. They share a name and a signature. */
export interface Family {
  readonly members: Routine[];
  /** The method of the API that they override. */
  api?: JavaMethod;
}

function calledIn(body: readonly Statement[]): JavaMethod[] {
  const called: JavaMethod[] = [];
  forEachExpression(body, (part) => part.kind === 'call' && called.push(part.method, ...part.targets));
  return called;
}

/** The classes of a JAR, as the porter works on them. */
export class Program {
  readonly classes: readonly JavaClass[];
  readonly routines = new Map<JavaMethod, Routine>();
  readonly remarks: Remark[] = [];
  readonly #fields = new Map<JavaField, Variable>();
  readonly #callees = new Map<JavaMethod, JavaMethod[]>();
  readonly #families = new Map<JavaMethod, Family>();

  constructor(
    readonly loader: ClassLoader,
    readonly api: ApiDeclarations,
  ) {
    this.classes = loader.jarClasses;
    for (const method of this.classes.flatMap(({ methods }) => [...methods.values()])) {
      const { parameters, result } = method.signature;
      this.routines.set(method, {
        method,
        parameters: parameters.map((type) => new Variable(type, 'parameter')),
        result: new Variable(result, 'member'),
        body: [],
      });
    }
    this.#findFamilies();
  }

  /** The methods that some code can lead to, the nearest first. */
  *reachedFrom(body: readonly Statement[]): Generator<JavaMethod> {
    const reached = new Set(calledIn(body));
    for (const method of reached) {
      yield method;
      if (!this.#callees.has(method))
        this.#callees.set(method, calledIn(this.routines.get(method)?.body ?? []));
      for (const callee of this.#callees.get(method)!) reached.add(callee);
    }
  }

  routinesOf({ methods }: JavaClass): Routine[] {
    return [...methods.values()].flatMap((method) => this.routines.get(method) ?? []);
  }

  variableOf(field: JavaField): Variable {
    if (!this.#fields.has(field)) this.#fields.set(field, new Variable(field.info.descriptor, 'member'));
    return this.#fields.get(field)!;
  }

  familyOf(method: JavaMethod): Family {
    return this.#families.get(method)!;
  }

  /** The class that a descriptor names, unless it is missing or no class. */
  classOf(type: string): JavaClass | undefined {
    const found = type.startsWith('L') ? this.loader.tryLoad(classNameIn(type)) : undefined;
    return found instanceof JavaClass ? found : undefined;
  }

  /** The classes of the JAR that extend or implement a class, itself among them. */
  subtypesOf(type: JavaClass): JavaClass[] {
    return this.classes.filter((each) => each.ancestors.has(type));
  }

  /** For reference types. A missing class fits anything. */
  isAssignable(type: string, wanted: string): boolean {
    if (type === wanted || type === NULL || wanted === descriptorOf(OBJECT_CLASS))
      return type.length > 1 || type === NULL;
    if (type[0] === '[' && wanted[0] === '[') return this.isAssignable(type.slice(1), wanted.slice(1));
    const [from, to] = [this.classOf(type), this.classOf(wanted)];
    return from && to ? from.isSubtypeOf(to) : (type[0] === 'L' && !from) || (wanted[0] === 'L' && !to);
  }

  #findFamilies(): void {
    const groups = new UnionFind<JavaMethod>();
    const overridden = new Map<JavaMethod, JavaMethod>();
    for (const type of this.classes) {
      const own = new Map<string, JavaMethod>();
      const inherited = [...type.ancestors]
        .flatMap(({ methods }) => [...methods.values()])
        .filter((each) => !each.isStatic && !each.isPrivate && each.name !== '<init>');
      for (const method of inherited.filter(({ isApi }) => !isApi)) {
        if (own.has(method.key)) groups.join(method, own.get(method.key)!);
        else own.set(method.key, method);
      }
      for (const method of inherited)
        if (method.isApi && own.has(method.key)) overridden.set(own.get(method.key)!, method);
    }
    for (const [method, routine] of this.routines) {
      const root = groups.find(method);
      const family = this.#families.get(root) ?? { members: [] };
      family.members.push(routine);
      family.api ??= overridden.get(method);
      this.#families.set(root, family).set(method, family);
    }
  }
}
