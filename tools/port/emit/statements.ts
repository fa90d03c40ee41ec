import { STRING, THROWABLE } from '#jvm/classfile/descriptors';
import { Check } from '../analysis/checks';
import { chainedCallOf } from '../analysis/constructors';
import { isReference, wantedBy } from '../analysis/types';
import { cleanUpOf } from '../decompile/handlers';
import { completes, isJump } from '../decompile/jumps';
import {
  type Call,
  type Expression,
  type Routine,
  type Statement,
  type Variable,
  definitionIn,
  forEachExpression,
  forEachStatement,
  holds,
  isPure,
  mayThrow,
} from '../tree';
import { assignment } from './assignments';
import { argumentsOf, callText } from './calls';
import type { Comments } from './comments';
import { ExpressionWriter } from './expressions';
import { RESERVED, freeName, identifier } from './identifiers';
import { KEY_CODES } from './literals';
import { findNarrowed } from './narrowing';
import { type Scopes, scopesOf } from './scopes';
import { type SourceFile, TYPED_ARRAYS, isGridOfNumbers } from './source-file';
import { instanceTest } from './type-tests';

const COUNTERS = ['i', 'j', 'k', 'm', 'n'];
const EXCEPTION = 'Ljava/lang/Exception;';

/** The value of a field that nothing has assigned. */
export function blankOf(type: string): string {
  return isReference(type) ? 'null!' : type === 'Z' ? 'false' : type === 'J' ? '0n' : '0';
}

/** Writes one method's parameters and statements. */
export class StatementWriter {
  readonly #expressions: ExpressionWriter;
  readonly #scopes: Scopes;
  readonly #inScope: string[] = [];
  readonly #enclosing: Statement[] = [];
  readonly #labels = new Map<Statement, string>();
  /** What a bare `return` gives. */
  #result = '';

  constructor(
    private readonly file: SourceFile,
    private readonly routine: Routine,
    private readonly comments: Comments | undefined,
  ) {
    const { method, body, parameters } = routine;
    const { program, checks } = file.analyses;
    const writer = (this.#expressions = new ExpressionWriter(file, method.owner));
    this.#scopes = scopesOf(body);
    writer.checks = checks.ofMethod(method);
    writer.narrowed = findNarrowed(program, body);
    if (program.familyOf(method).api?.name.startsWith('key')) writer.meanings.set(parameters[0], KEY_CODES);
    forEachExpression(
      body,
      ({ kind, operands: [target, value] }) =>
        kind === 'assign' &&
        target.kind === 'variable' &&
        target.variable.assignments === 1 &&
        writer.meanings.set(target.variable, writer.meaningOf(value)),
    );
  }

  parameters(): string {
    return this.routine.parameters
      .map((each) => `${this.#name(each)}: ${this.file.type(each.type, each)}`)
      .join();
  }

  /** `self` stands for the object, and `result` is what the method gives back in the end, if Java's gave nothing. */
  body(self = 'this', result = ''): string {
    const { body } = this.routine;
    this.#expressions.self = self;
    this.#result = result;
    const declaration =
      self !== 'this' && chainedCallOf(this.routine) === undefined
        ? `let ${self}!: ${this.file.names.ofClass(this.routine.method.owner)};\n`
        : '';
    return (
      declaration + this.#list(body, true) + (result !== '' && completes(body) ? `return ${result};\n` : '')
    );
  }

  #name(variable: Variable, isCounter = false): string {
    const { names } = this.file;
    const isTaken = (name: string): boolean =>
      this.#inScope.includes(name) || RESERVED.includes(name) || names.isClassName(name);
    const own =
      identifier(variable.name.replace(/^val\$/, '').replace(/^this\$\d+$/, 'outer'), '') ||
      (isCounter ? COUNTERS.find((each) => !isTaken(each)) : undefined);
    variable.name = freeName(own || (names.hints.get(variable) ?? names.ofType(variable.type)), isTaken);
    this.#inScope.push(variable.name);
    return variable.name;
  }

  #list(list: readonly Statement[], isTail = false): string {
    const depth = this.#inScope.length;
    const texts = list.map((each, at) => {
      const declared = (this.#scopes.before.get(each) ?? []).map(
        (variable) =>
          `let ${this.#name(variable)}${isReference(variable.type) || variable.type === 'Z' ? `: ${this.file.type(variable.type, variable)}` : ''} = ${blankOf(variable.type)};\n`,
      );
      if (this.#scopes.counters.get(list[at + 1]) === each) return declared.join('');
      return (
        (this.comments?.before(each.line) ?? '') +
        declared.join('') +
        this.#statement(each, isTail && at === list.length - 1) +
        '\n'
      );
    });
    this.#inScope.length = depth;
    return texts.join('');
  }

  #block(list: readonly Statement[], isTail = false): string {
    return `{\n${this.#list(list, isTail)}}`;
  }

  #declaration(each: Statement, isCounter = false): string {
    const [variable, value] = definitionIn(each)!;
    const text = this.#expressions.write(value, variable.type);
    const keyword = variable.assignments === 1 ? 'const' : 'let';
    // TypeScript would infer a literal's own type, or a narrower one than the variable comes to hold.
    const isLiteral =
      value.kind === 'constant' ||
      value.kind === 'choice' ||
      (value.kind === 'field' && value.field.owner.file === null);
    const isInferred = isReference(variable.type)
      ? value.type === variable.type &&
        (keyword === 'let'
          ? value.type === STRING && value.kind !== 'choice'
          : !isLiteral && (value.kind !== 'array' || value.type in TYPED_ARRAYS))
      : keyword === 'let' || !isLiteral;
    const needsType = !isInferred || isGridOfNumbers(value) || value.kind === 'missing';
    return `${keyword} ${this.#name(variable, isCounter)}${needsType ? `: ${this.file.type(variable.type, variable)}` : ''} = ${text}`;
  }

  /** An expression whose value is not used. */
  #effect(part: Expression): string {
    if (part.kind === 'assign') return assignment(this.#expressions, part, false);
    if (part.kind === 'call' && part.how === 'constructor') return this.#chainedCall(part);
    // A compiler tests for null in this way.
    const isNullTest = part.kind === 'call' && part.method.name === 'getClass' && isPure(part.operands[0]);
    if (part.kind === 'call')
      return isNullTest ? '' : callText(this.#expressions, part, true).replace(/!$/, '');
    if (!isPure(part)) return this.#expressions.write(part);
    const isChecked = holds(part, (each) => mayThrow(each) && this.#expressions.needs(Check.ALL, each));
    return isChecked ? `void ${this.#expressions.write(part)}` : '';
  }

  #chainedCall(call: Call): string {
    const { file, routine } = this;
    const { constructors, blocking } = file.analyses;
    const { owner } = routine.method;
    const values = `(${argumentsOf(this.#expressions, call)})`;
    if (constructors.isReal(routine.method)) return owner.parent!.parent === null ? '' : `super${values}`;
    const name = file.names.ofClass(owner);
    const factory = (): string =>
      `${blocking.isAwaited(call) ? 'await ' : ''}this.${file.names.ofMethod(call.method)}${values}`;
    if (constructors.isMidlet(owner)) return call.method.isApi ? '' : factory();
    const type = owner.isAbstract ? `(this as unknown as new (...values: unknown[]) => ${name})` : 'this';
    const made = constructors.isReal(call.method)
      ? `new ${type}${values}`
      : call.method.owner === owner
        ? factory()
        : `(${factory()}) as ${name}`;
    return `${chainedCallOf(routine) === call ? 'const ' : ''}${this.#expressions.self} = ${made}`;
  }

  #statement(each: Statement, isTail: boolean): string {
    const { kind, expression, bodies } = each;
    this.#expressions.source = this.comments && (each.line ? this.comments.statementAt(each.line) : '');
    const value = (): string => this.#expressions.write(expression!, wantedBy(each, this.routine));
    switch (kind) {
      case 'do':
        return this.#scopes.declaring.has(each)
          ? `${this.#declaration(each)};`
          : this.#effect(expression!).replace(/.$/s, '$&;');
      case 'return':
        return `return ${expression === null ? this.#result : value()};`;
      case 'throw':
        return `throw ${this.#expressions.write(expression!)};`;
      case 'if':
        return this.#if(each, value());
      case 'break':
      case 'continue': {
        const nearest = this.#enclosing.findLast(
          (outer) => outer.kind === 'loop' || (outer.kind === 'switch' && kind === 'break'),
        );
        return nearest === each.target ? `${kind};` : `${kind} ${this.#labelOf(each.target!)};`;
      }
      case 'try':
        return this.#try(each);
      case 'synchronized':
        return this.#synchronized(each, isTail);
    }
    this.#enclosing.push(each);
    const depth = this.#inScope.length;
    const text =
      kind === 'loop'
        ? this.#loop(each, value)
        : kind === 'switch'
          ? this.#switch(each, value())
          : this.#block(bodies[0]);
    this.#inScope.length = depth;
    this.#enclosing.pop();
    return this.#labels.has(each) ? `${this.#labels.get(each)}: ${text}` : text;
  }

  #labelOf(target: Statement): string {
    const isTaken = (name: string): boolean => [...this.#labels.values()].includes(name);
    if (!this.#labels.has(target))
      this.#labels.set(
        target,
        freeName(target.kind === 'loop' ? 'outer' : target.kind === 'switch' ? 'cases' : 'done', isTaken),
      );
    return this.#labels.get(target)!;
  }

  #if({ bodies: [then, otherwise] }: Statement, condition: string): string {
    const isGuard =
      then.length === 1 &&
      otherwise.length === 0 &&
      (isJump(then[0]) || then[0].kind === 'return') &&
      !this.#scopes.before.has(then[0]);
    const start = `if (${condition}) ${isGuard ? this.#statement(then[0], false) : this.#block(then)}`;
    if (otherwise.length === 0) return start;
    const isChain =
      otherwise.length === 1 && otherwise[0].kind === 'if' && !this.#scopes.before.has(otherwise[0]);
    return `${start} else ${isChain ? this.#statement(otherwise[0], false) : this.#block(otherwise)}`;
  }

  #loop(each: Statement, condition: () => string): string {
    const { expression, update, testsLast, bodies } = each;
    if (expression === null) return `for (;;) ${this.#block(bodies[0])}`;
    if (testsLast) return `do ${this.#block(bodies[0])} while (${condition()});`;
    if (update === undefined) return `while (${condition()}) ${this.#block(bodies[0])}`;
    const counter = this.#scopes.counters.get(each);
    const start =
      counter &&
      (this.#scopes.declaring.has(counter)
        ? this.#declaration(counter, true)
        : this.#effect(counter.expression!));
    return `for (${start ?? ''}; ${condition()}; ${this.#effect(update)}) ${this.#block(bodies[0])}`;
  }

  #switch({ expression, bodies, keys, line = 1 }: Statement, value: string): string {
    const source = this.comments?.casesFrom(line);
    const cases = bodies.map((body, at) => {
      this.#expressions.source = source;
      const labels = keys![at]
        .map((key) => (key === null ? 'default:' : `case ${this.#expressions.beside(key, expression!)}:`))
        .join('\n');
      const declares = body.some(
        (each) =>
          each.kind === 'synchronized' ||
          this.#scopes.before.has(each) ||
          (this.#scopes.declaring.has(each) && ![...this.#scopes.counters.values()].includes(each)),
      );
      const falls = at < bodies.length - 1 && body.length > 0 && completes(body) ? '// falls through\n' : '';
      return `${labels} ${declares ? `${this.#block(body)}\n` : `\n${this.#list(body)}`}${falls}`;
    });
    return `switch (${value}) {\n${cases.join('')}}`;
  }

  #try(each: Statement): string {
    const { clauses = [], bodies } = each;
    const { file } = this;
    const writer = this.#expressions;
    const outer = writer.checks;
    writer.checks |= file.analyses.checks.ofTry(each);
    const attempt = `try ${this.#block(bodies[0])}`;
    writer.checks = outer;
    const last = bodies.length > clauses.length + 1 ? ` finally ${this.#block(bodies.at(-1)!)}` : '';
    if (clauses.length === 0) return attempt + last;
    const [first] = clauses;
    const catchesAll =
      first.type === THROWABLE || (first.type === EXCEPTION && !file.analyses.checks.meetsError(bodies[0]));
    if (clauses.length === 1 && catchesAll && !this.#reads(bodies[1], first.variable))
      return `${attempt} catch ${this.#block(bodies[1])}${last}`;
    const depth = this.#inScope.length;
    const name = this.#name(first.variable);
    for (const { variable } of clauses) variable.name = name;
    const isBare = cleanUpOf(each) !== undefined;
    const thrown = isBare ? name : freeName('thrown', (candidate) => this.#inScope.includes(candidate));
    this.#inScope.push(thrown);
    const test = (type: string): string =>
      instanceTest(
        writer,
        { kind: 'variable', type: THROWABLE, operands: [], variable: first.variable },
        type,
      );
    const arms = clauses.map(({ type }, at) =>
      type === THROWABLE ? this.#block(bodies[at + 1]) : `if ${test(type)} ${this.#block(bodies[at + 1])}`,
    );
    const handler =
      clauses.length > 1
        ? [
            ...arms.slice(0, clauses.findIndex(({ type }) => type === THROWABLE) + 1 || undefined),
            ...(clauses.some(({ type }) => type === THROWABLE) ? [] : [`throw ${name};`]),
          ].join(' else ')
        : `${first.type === THROWABLE ? '' : `if (!${test(first.type)}) throw ${name};\n`}${arms[0].slice(arms[0].indexOf('{\n') + 2, -1)}`;
    this.#inScope.length = depth;
    return `${attempt} catch (${thrown}) {\n${isBare ? '' : `const ${name} = ${file.midp('Java')}.caught(${thrown});\n`}${handler}}${last}`;
  }

  #reads(body: readonly Statement[], variable: Variable): boolean {
    let isRead = false;
    forEachExpression(body, (part) => (isRead ||= part.kind === 'variable' && part.variable === variable));
    return isRead;
  }

  /** As a function, unless its code jumps out of it. */
  #synchronized({ expression, bodies: [body] }: Statement, isTail: boolean): string {
    const { file } = this;
    const inside = new Set<Statement>();
    forEachStatement(body, (each) => inside.add(each));
    const returns = [...inside].some(({ kind }) => kind === 'return');
    const assignsOuter = [...this.#scopes.before].some(
      ([place, variables]) => !inside.has(place) && variables.some((each) => this.#reads(body, each)),
    );
    const lock = this.#expressions.write(expression!);
    const isWhole = isTail && this.#result === '';
    if (
      (isWhole || (!returns && completes(body))) &&
      !assignsOuter &&
      ![...inside].some((each) => isJump(each) && !inside.has(each.target!))
    ) {
      const start = isWhole && this.routine.result.type !== 'V' ? 'return' : 'await';
      return `${start} ${file.midp('synchronized')}(${lock}, ${file.analyses.blocking.awaitsIn(body) ? 'async ' : ''}() => ${this.#block(body, isWhole)});`;
    }
    const held = freeName('lock', (name) => this.#inScope.includes(name));
    this.#inScope.push(held);
    return `const ${held} = ${lock};\nawait ${file.midp('Java')}.enter(${held});\ntry ${this.#block(body)} finally {\nJava.exit(${held});\n}`;
  }
}
