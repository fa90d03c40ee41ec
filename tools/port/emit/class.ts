import { FINAL, PRIVATE } from '#jvm/classfile/class-file';
import { STRING, descriptorOf, dotted } from '#jvm/classfile/descriptors';
import { MethodBody, bodyOf } from '#jvm/ir/method-body';
import type { JavaClass } from '#jvm/link/java-class';
import type { JavaField, JavaMethod } from '#jvm/link/members';
import { isReference } from '../analysis/types';
import { statedValue } from '../decompile/instructions';
import { type Routine, Variable } from '../tree';
import type { Comments } from './comments';
import { ExpressionWriter } from './expressions';
import { quoted } from './identifiers';
import { type SourceFile, TYPED_ARRAYS, isGridOfNumbers } from './source-file';
import { StatementWriter, blankOf } from './statements';
import { instanceTest } from './type-tests';

/** How the program uses the JAR's members. */
export interface MemberUses {
  /** The private members that another class reaches, through an accessor that is gone. */
  readonly shared: ReadonlySet<JavaField | JavaMethod>;
  readonly assigned: ReadonlySet<JavaField>;
  readonly named: ReadonlySet<JavaField>;
}

export class ClassWriter {
  readonly #name: string;

  constructor(
    private readonly file: SourceFile,
    private readonly type: JavaClass,
    private readonly uses: MemberUses,
    private readonly comments: Comments | undefined,
  ) {
    this.#name = file.names.ofClass(type);
  }

  write(): string {
    const { file, type, comments } = this;
    const { program } = file.analyses;
    const head = comments?.ofClass(type.name.replace(/.*[/$]/, '')) ?? '';
    const interfaces = type.interfaces
      .map((each) => file.type(descriptorOf(each.name)))
      .filter((each) => each !== 'any');
    const routines = program.routinesOf(type);
    const fields = [...type.fields.values()].filter(
      (field) => !field.info.name.startsWith('class$') || this.uses.named.has(field),
    );
    if (type.isInterface) {
      const methods = routines.filter(({ method }) => method.isAbstract).map((each) => this.#method(each));
      const statics = [
        ...this.#fields(fields),
        ...routines.filter(({ method }) => !method.isAbstract).map((each) => this.#method(each)),
      ];
      const declaration = `${head}export interface ${this.#name}${interfaces.length > 0 ? ` extends ${interfaces.join()}` : ''} {\n${methods.join('\n')}}\n`;
      return statics.length === 0
        ? declaration
        : `${declaration}\nexport abstract class ${this.#name} {\n${statics.join('\n')}}\n`;
    }
    const parent = type.parent!;
    const self = new Variable(descriptorOf(type.name), 'member');
    const isAwaited = routines.some(
      ({ method }) => program.familyOf(method).api && file.analyses.blocking.isAsync(method),
    );
    const inherits =
      parent.parent === null
        ? ''
        : ` extends ${file.className(parent, true)}${file.typeArguments(parent, isAwaited || file.analyses.isAwaitedStream(self))}`;
    const className = type.ancestors.has(type.loader.load('java/lang/Throwable'))
      ? `static override readonly className: string = ${quoted(dotted(type.name))};\n`
      : '';
    const methods = routines
      .toSorted((a, b) => Number(b.method.name.startsWith('<')) - Number(a.method.name.startsWith('<')))
      .map((each) => this.#method(each));
    const members = [
      className + this.#fields(fields).join(''),
      ...methods,
      ...this.#dispatchers(),
      ...this.#undeclared(),
    ].filter((each) => each !== '');
    const implemented = interfaces.filter(
      (_, at) => type.interfaces[at].file !== null || !this.#hasDispatcher(type.interfaces[at]),
    );
    return `${head}export ${type.isAbstract ? 'abstract ' : ''}class ${this.#name}${inherits}${implemented.length > 0 ? ` implements ${implemented.join()}` : ''} {\n${members.join('\n')}}\n`;
  }

  #hasDispatcher({ methods }: JavaClass): boolean {
    return [...methods.values()].some(({ name }) => this.file.names.apiOverloads(this.type, name).length > 1);
  }

  /** Those with no first value come first, and then the others in the order in which they get it. */
  #fields(fields: readonly JavaField[]): string[] {
    const { file, uses, type } = this;
    const { initialisers, constructors, program } = file.analyses;
    const writer = new ExpressionWriter(file, type);
    const values = new Map(
      [...initialisers.values, ...constructors.values].filter(([field]) => field.owner === type),
    );
    writer.isLoading = true;
    const ordered = [...fields.filter((field) => !values.has(field)), ...values.keys()].sort(
      (a, b) => Number(b.isStatic) - Number(a.isStatic),
    );
    return ordered.map((field) => {
      const variable = program.variableOf(field);
      const value = values.get(field) ?? statedValue(field);
      const isReadOnly =
        value !== undefined &&
        !uses.assigned.has(field) &&
        ((field.info.flags & FINAL) !== 0 || (field.isStatic && value.kind === 'constant'));
      const isPrivate =
        (field.info.flags & PRIVATE) !== 0 && !uses.shared.has(field) && field.info.body === null;
      const isEvident =
        value?.type === variable.type &&
        !isGridOfNumbers(value) &&
        ((value.kind === 'newArray' && !(value.type in TYPED_ARRAYS && uses.assigned.has(field))) ||
          (value.kind === 'call' && value.how === 'new'));
      const needsType = isReference(variable.type)
        ? !isEvident && !(value?.kind === 'constant' && value.type === STRING && !isReadOnly)
        : isReadOnly && uses.named.has(field);
      const modifiers = `${isPrivate ? 'private ' : ''}${field.isStatic ? 'static ' : ''}${isReadOnly ? 'readonly ' : ''}`;
      const isStated = !values.has(field);
      writer.source = isStated ? '' : this.comments?.declarationOf(field.info.name);
      const text = value === undefined ? blankOf(variable.type) : writer.write(value, variable.type);
      return `${this.comments?.ofField(field.info.name) ?? ''}${modifiers}${variable.name}${needsType ? `: ${file.type(variable.type, variable)}` : ''} = ${text};\n`;
    });
  }

  #method(routine: Routine): string {
    const { file, type } = this;
    const { method, result, body } = routine;
    const { blocking, constructors, program } = file.analyses;
    const code = method.body === null ? null : bodyOf(method);
    const firstLine = code instanceof MethodBody ? code.lineAt(0) : undefined;
    const head =
      this.comments?.ofMethod(
        method.name === '<init>' ? type.name.replace(/.*[/$]/, '') : method.name,
        firstLine,
      ) ?? '';
    const writer = new StatementWriter(file, routine, this.comments);
    const parameters = `(${writer.parameters()})`;
    if (method.name === '<init>' && constructors.isReal(method)) {
      const text = writer.body();
      const isImplied =
        routine.parameters.length === 0 &&
        /^(super\(\);)?\s*$/.test(text) &&
        (type.parent!.file !== null ||
          !program.api.overloadOf(type.parent!.methods.get('<init>.()V')!)?.isProtected);
      return isImplied && !this.#inheritsParameters() ? '' : `${head}constructor${parameters} {\n${text}}\n`;
    }
    const isAsync = blocking.isAsync(method);
    const start = (modifiers: string, written: string): string =>
      `${head}${modifiers}${isAsync && !method.isAbstract ? 'async ' : ''}${file.names.ofMethod(method)}${parameters}: ${isAsync ? `Promise<${written}>` : written}`;
    if (method.name === '<clinit>') {
      const guard = `if (${this.#name}.#isInitialised) return ${this.#name};\n${this.#name}.#isInitialised = true;\n`;
      return `static #isInitialised = false;\n\n/** Runs when the class is first used. */\n${start('static ', `typeof ${this.#name}`)} {\n${guard}${writer.body('this', this.#name)}}\n`;
    }
    if (method.name === '<init>')
      return constructors.isMidlet(type)
        ? `${start('', 'this')} {\n${writer.body('this', 'this')}}\n`
        : `${start('static ', this.#name)} {\n${writer.body('self', 'self')}}\n`;
    const written = file.type(result.type, result);
    if (method.isAbstract) return `${start(type.isInterface ? '' : 'abstract ', written)};\n`;
    const modifiers = `${method.isPrivate && !this.uses.shared.has(method) ? 'private ' : ''}${method.isStatic ? 'static ' : ''}`;
    return `${start(modifiers, written)} {${body.length > 0 ? `\n${writer.body()}` : ''}}\n`;
  }

  /** Whether the constructor that it would inherit is not the one that takes nothing. */
  #inheritsParameters(): boolean {
    const { constructors } = this.file.analyses;
    return [...this.type.ancestors]
      .slice(1)
      .some(
        (each) =>
          each.file !== null &&
          constructors
            .of(each)
            .some(({ method }) => constructors.isReal(method) && method.signature.parameters.length > 0),
      );
  }

  /** The API calls one method for all the overloads of a name. This one finds the right overload by its arguments. */
  #dispatchers(): string[] {
    const { file, type } = this;
    const { program } = file.analyses;
    const own = [...type.ancestors]
      .filter((each) => each.file !== null)
      .flatMap((each) => program.routinesOf(each))
      .map(({ method }) => method);
    const renamed = own.filter(
      (method) => program.familyOf(method).api && file.names.ofMethod(method) !== method.name,
    );
    const isNew = (name: string): boolean =>
      renamed.some((method) => method.name === name && (method.owner === type || method.owner.isInterface)) ||
      type.interfaces.some(({ methods }) => [...methods.values()].some((each) => each.name === name));
    return [...new Set(renamed.map(({ name }) => name))].filter(isNew).map((name) => {
      const overloads = file.names.apiOverloads(type, name);
      const arms = overloads.flatMap(({ key, signature: { parameters } }) => {
        const target = renamed.find((method) => method.key === key);
        const rivals = overloads.filter(
          (other) => other.key !== key && other.signature.parameters.length === parameters.length,
        );
        const tests = parameters.flatMap((each, at) =>
          rivals.some((other) => other.signature.parameters[at] !== each)
            ? this.#argumentTest(`values[${at}]`, each)
            : [],
        );
        const call = `this.${target && file.names.ofMethod(target)}(${parameters.map((_, at) => `values[${at}]`).join()})`;
        return target
          ? `if (${[`count === ${parameters.length}`, ...tests].join(' && ')}) return ${call};\n`
          : [];
      });
      const hasInherited = overloads.some(({ isAbstract }) => !isAbstract);
      return `/** The API calls this for each of Java's overloads. */\n${name}(...values: any[]): any {\nconst count = values.filter((value) => value !== undefined).length;\n${arms.join('')}${hasInherited ? `return (super.${name} as Function).apply(this, values);\n` : ''}}\n`;
    });
  }

  #argumentTest(value: string, type: string): string {
    if (type.length === 1) return `typeof ${value} ${type === 'Z' ? "=== 'boolean'" : "=== 'number'"}`;
    return instanceTest(
      new ExpressionWriter(this.file, this.type),
      {
        kind: 'variable',
        type: 'Ljava/lang/Object;',
        operands: [],
        variable: Object.assign(new Variable(type, 'local'), { name: value }),
      },
      type,
    );
  }

  /** An abstract class must declare the methods of its interfaces that it leaves to its subclasses. */
  #undeclared(): string[] {
    const { file, type } = this;
    const classes = [...type.ancestors].filter((each) => !each.isInterface);
    const added = [...type.ancestors].filter((each) => each.isInterface && !type.parent!.isSubtypeOf(each));
    const methods = new Map(
      added
        .flatMap(({ methods }) => [...methods])
        .filter(([key, { isStatic }]) => !isStatic && !classes.some((each) => each.methods.has(key))),
    );
    return [...methods.values()].map((method) => {
      const routine = file.analyses.program.routines.get(method);
      if (routine === undefined)
        return `${type.isAbstract ? `abstract ${method.name}(...values: any[]): any;` : ''}\n`;
      const result = file.type(routine.result.type, routine.result);
      const signature = `${file.names.ofMethod(method)}(${new StatementWriter(file, routine, undefined).parameters()}): ${file.analyses.blocking.isAsync(method) ? `Promise<${result}>` : result}`;
      return type.isAbstract
        ? `abstract ${signature};\n`
        : `${signature} {\nthrow ${file.midp('Java')}.missing(${quoted(method.qualifiedName)});\n}\n`;
    });
  }
}
