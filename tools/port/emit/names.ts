// The names of classes, files and members. Java lets overloads, a field and a method, and a class and its parent
// share a name. TypeScript does not.
import type { JavaClass } from '#jvm/link/java-class';
import type { JavaField, JavaMethod } from '#jvm/link/members';
import type { Analyses } from '../analysis/analyses';
import type { Family, Program } from '../program';
import type { Variable } from '../tree';
import { hintsIn, nameOfType, verbOf } from './hints';
import { RESERVED, capitalised, freeName, identifier, isShort, pathWord } from './identifiers';

/** What objects and functions have from JavaScript. An object with `then` could not be awaited. */
const BUILT_IN_MEMBERS =
  'constructor prototype then toString valueOf equals hashCode hasOwnProperty toLocaleString className interfaces'.split(
    ' ',
  );
const BUILT_IN_STATICS = 'name length caller arguments call apply bind'.split(' ');
const ERROR_MEMBERS = 'name message stack cause'.split(' ');
const OWN_FILES = ['main', 'classes', 'class-names'];

export class Names {
  readonly hints: Map<Variable, string>;
  readonly #classes = new Map<JavaClass, string>();
  readonly #files = new Map<JavaClass, string>();
  readonly #members = new Map<JavaField | Family, string>();
  readonly #takenClasses = new Set(RESERVED);
  /** By class, the names that it, its ancestors and its descendants use. */
  readonly #taken = new Map<JavaClass, Set<string>>();
  readonly #isObfuscated: boolean;

  private readonly program: Program;

  constructor({ program, constructors, initialisers }: Analyses) {
    this.program = program;
    const own = [...program.routines.keys()].filter(
      (method) => !method.name.startsWith('<') && !program.familyOf(method).api,
    );
    this.#isObfuscated = own.filter(({ name }) => isShort(name)).length > own.length / 2;
    this.hints = hintsIn(
      program,
      new Map([...initialisers.values, ...constructors.values]),
      this.#isObfuscated,
    );
    this.#nameClasses();
    for (const type of program.classes) this.#taken.set(type, this.#inheritedFromApi(type));
    const families = new Set(
      [...program.routines.keys()]
        .filter((method) => method.name !== '<init>' || !constructors.isReal(method))
        .map((method) => program.familyOf(method)),
    );
    const fields = program.classes.flatMap((type) => [...type.fields.values()]);
    // What has a name of its own gets it first.
    for (const { api, members } of families)
      for (const type of api ? members.flatMap(({ method }) => program.subtypesOf(method.owner)) : [])
        this.#taken.get(type)!.add(api!.name);
    for (const family of families) if (!this.#isObfuscated) this.#nameFamily(family);
    for (const field of fields) this.#nameField(field);
    for (const family of families) if (this.#isObfuscated) this.#nameFamily(family);
  }

  /** The identifier of a class of the JAR, or the one under which a class of the API is imported. */
  ofClass(type: JavaClass): string {
    if (!this.#classes.has(type)) {
      const name =
        this.program.api.classOf(type)?.name ?? identifier(type.name.slice(type.packageName.length), 'Type');
      this.#claimClass(type, this.#takenClasses.has(name) ? `Api${name}` : name);
    }
    return this.#classes.get(type)!;
  }

  isClassName(name: string): boolean {
    return this.#takenClasses.has(name);
  }

  /** Its path under `src`, without the extension. */
  fileOf(type: JavaClass): string {
    return this.#files.get(type)!;
  }

  ofField(field: JavaField): string {
    return this.#members.get(field)!;
  }

  ofMethod(method: JavaMethod): string {
    return method.isApi ? method.name : this.#members.get(this.program.familyOf(method))!;
  }

  ofType(type: string): string {
    return nameOfType(type, (each) => {
      const found = this.program.classOf(each);
      return (
        found && (this.#classes.get(found) ?? identifier(found.name.slice(found.packageName.length), 'Item'))
      );
    });
  }

  /** The overloads of the API that a class inherits under a name. TypeScript has one method for them all. */
  apiOverloads(type: JavaClass, name: string): JavaMethod[] {
    const methods = [...type.ancestors].flatMap((each) =>
      each.file === null ? [...each.methods.values()] : [],
    );
    return [
      ...new Map(
        methods.filter((each) => each.name === name && !each.isStatic).map((each) => [each.key, each]),
      ).values(),
    ];
  }

  #claimClass(type: JavaClass, wanted: string): void {
    const name = freeName(wanted, (each) => this.#takenClasses.has(each));
    this.#takenClasses.add(name);
    this.#classes.set(type, name);
  }

  #nameClasses(): void {
    const { classes } = this.program;
    const packages = classes
      .map(({ packageName }) => packageName.split('/').slice(0, -1))
      .filter((each) => each.length > 0);
    const shared = packages[0]?.findIndex((word, at) => packages.some((each) => each[at] !== word)) ?? 0;
    const files = new Set(OWN_FILES);
    for (const type of classes.toSorted((a, b) => a.name.split('$').length - b.name.split('$').length)) {
      const parts = type.name.slice(type.packageName.length).split('$');
      const model = type.parent!.parent === null ? type.interfaces[0] : type.parent!;
      const role =
        model === undefined
          ? type.isInterface
            ? 'Type'
            : 'Class'
          : identifier(
              [...model.ancestors].find(({ file }) => file === null)!.name.replace(/.*\/(Object$)?/, ''),
              'Class',
            );
      const plain = capitalised(identifier(parts.at(-1)!, ''));
      const outer = capitalised(identifier(parts[0], ''));
      const wanted =
        plain === ''
          ? outer + role
          : this.#isObfuscated && isShort(plain)
            ? role + plain
            : this.#takenClasses.has(plain)
              ? `${parts.length > 1 ? outer : 'Own'}${plain}`
              : plain;
      this.#claimClass(type, wanted);
      const folders =
        shared < 0 && packages.every((each) => each.length === packages[0].length)
          ? []
          : type.packageName.split('/').slice(shared < 0 ? packages[0].length : shared, -1);
      const path = [...folders, this.ofClass(type)].map(pathWord).join('/');
      const file = freeName(OWN_FILES.includes(path) ? `${path}-class` : path, (each) => files.has(each));
      files.add(file);
      this.#files.set(type, file);
    }
  }

  #inheritedFromApi(type: JavaClass): Set<string> {
    const names = new Set(BUILT_IN_MEMBERS);
    for (const ancestor of type.ancestors) {
      if (ancestor.file !== null || ancestor.parent === null) continue;
      const listed = [
        ...ancestor.methods.values(),
        ...[...ancestor.fields.values()].map(({ info }) => info),
      ].map(({ name }) => name);
      const others = [
        ...(this.program.api.classOf(ancestor)?.members.keys() ?? []),
        ...(ancestor.name === 'java/lang/Throwable' ? ERROR_MEMBERS : []),
      ];
      for (const name of [...listed, ...others]) names.add(name);
    }
    return names;
  }

  /** A name is free if no class that will have the member has it already. */
  #claim(
    member: JavaField | Family,
    owners: readonly JavaClass[],
    isStatic: boolean,
    candidates: readonly string[],
  ): void {
    const holders = [...new Set(owners.flatMap((owner) => this.program.subtypesOf(owner)))].map((type) =>
      this.#taken.get(type)!,
    );
    const isTaken = (name: string): boolean =>
      (isStatic && BUILT_IN_STATICS.includes(name)) || holders.some((names) => names.has(name));
    const name = candidates.find((each) => !isTaken(each)) ?? freeName(candidates[0], isTaken);
    for (const names of holders) names.add(name);
    this.#members.set(member, name);
  }

  #nameField(field: JavaField): void {
    const { name } = field.info;
    const variable = this.program.variableOf(field);
    const plain = identifier(name.replace(/^val\$/, '').replace(/^this\$\d+$/, 'outer'), '');
    const byType = this.ofType(variable.type);
    const isNamed = plain !== '' && !(this.#isObfuscated && isShort(plain));
    const hint = this.hints.get(variable);
    const isOnly =
      byType.length > 1 &&
      [...field.owner.fields.values()].every(
        (each) => each === field || this.ofType(this.program.variableOf(each).type) !== byType,
      );
    const candidates = isNamed
      ? [plain, plain + capitalised(byType)]
      : [...(hint ? [hint, hint + capitalised(plain)] : isOnly ? [byType] : []), byType + capitalised(plain)];
    this.#claim(field, [field.owner], field.isStatic, candidates);
    variable.name = this.ofField(field);
  }

  #nameFamily(family: Family): void {
    const [first] = family.members;
    const { name, owner, signature, isStatic } = first.method;
    const owners = family.members.map(({ method }) => method.owner);
    if (
      family.api &&
      owners.every((each) =>
        this.program.subtypesOf(each).every((type) => this.apiOverloads(type, name).length <= 1),
      )
    )
      return void this.#members.set(family, name);
    let base = identifier(name, '');
    if (name.startsWith('<')) {
      const hasOwnParent = owner.parent!.file !== null;
      base = `${name === '<clinit>' ? 'initialise' : owner.root.name.endsWith('/MIDlet') ? 'construct' : 'create'}${hasOwnParent ? this.ofClass(owner) : ''}`;
    } else if (!family.api && (base === '' || (this.#isObfuscated && isShort(base)))) {
      const { verb, isWhole } = verbOf(first, (part) =>
        part.kind === 'field' && part.field.owner.file ? this.ofField(part.field) : undefined,
      );
      base = isWhole ? verb : verb + capitalised(base);
    }
    const last = first.parameters.at(-1);
    const detail =
      last &&
      capitalised(
        identifier(last.name, '') || this.ofType(signature.parameters.at(-1)!).replace(/^g$/, 'graphics'),
      );
    this.#claim(family, owners, isStatic || name === '<init>', [
      base,
      ...(last
        ? this.#isObfuscated && !family.api
          ? []
          : [`${base}With${detail}`]
        : family.api
          ? [`${base}One`]
          : []),
    ]);
  }
}
