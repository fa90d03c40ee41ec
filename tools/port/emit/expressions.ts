import { factsOf } from '#api/member-facts';
import { OBJECT, classNameIn, dotted } from '#jvm/classfile/descriptors';
import { NULL } from '#jvm/ir/types';
import type { JavaClass } from '#jvm/link/java-class';
import { Check } from '../analysis/checks';
import { isReference, isTruthValue, wantedOf } from '../analysis/types';
import { type Expression, TIME, type Variable, isConstant, isPure } from '../tree';
import { type Use, operation } from './arithmetic';
import { assignment, isChecked, postfix } from './assignments';
import { callText, resultTypeOf } from './calls';
import { quoted } from './identifiers';
import { template } from './library-calls';
import { type ConstantSet, GAME_ACTIONS, KEY_STATES, literal, namedConstant } from './literals';
import { type SourceFile, TYPED_ARRAYS } from './source-file';
import { checkedCast, instanceTest } from './type-tests';

const COMPARISONS = { eq: '===', ne: '!==', lt: '<', le: '<=', gt: '>', ge: '>=' };
const RESULTS = new Map([
  ['getGameAction', GAME_ACTIONS],
  ['getKeyStates', KEY_STATES],
]);

/** Writes the expressions of one method, or the first values of one class's fields. */
export class ExpressionWriter {
  /** The checks that the code at hand needs. */
  checks = 0;
  /** The Java source of the code at hand. */
  source: string | undefined;
  /** Set for code that runs while modules load, when no other class may be there yet. */
  isLoading = false;
  /** What stands for the object. */
  self = 'this';
  /** Where TypeScript has narrowed a type that a call may since have changed. */
  narrowed: ReadonlySet<Expression> = new Set();
  /** The constants that each variable is compared with, where its value shows that. */
  readonly meanings = new Map<Variable, ConstantSet | undefined>();

  constructor(
    readonly file: SourceFile,
    readonly owner: JavaClass,
  ) {}

  /** An expression as a value of a type, or of its own if none is given. */
  write(part: Expression, wanted?: string, use: Use = 'exact'): string {
    const { program } = this.file.analyses;
    const type = part.kind === 'call' ? resultTypeOf(this, part) : part.type;
    const target = wanted ?? part.type;
    if (part.kind === 'constant' && target !== 'Z' && !this.narrowed.has(part)) {
      const named = this.ownConstant(target === TIME ? Number(part.value) : part.value);
      if (named !== undefined) return named;
    }
    if (part.kind === 'constant')
      return this.#constant(part.value, target.length === 1 ? target : type, this.narrowed.has(part));
    if (part.kind === 'choice') return this.#choice(part, target, use);
    let text = this.plain(part, use);
    if (this.narrowed.has(part)) text = `(${text} as ${this.file.type(type, part)})`;
    if (target === 'Z' || type === 'Z')
      return target === type ? text : target === 'Z' ? `(${text} !== 0)` : `Number(${text})`;
    if (type !== target && [type, target].every((each) => each === 'J' || each === TIME))
      return `${target === 'J' ? 'BigInt' : 'Number'}(${text})`;
    return !isReference(target) || program.isAssignable(type, target) || part.kind === 'missing'
      ? text
      : this.cast(text, type, { ...part, type: target });
  }

  /** The object whose member is named. An optimiser may have left a plain null there. */
  holder(member: Expression): string {
    const [value] = member.operands;
    const type = wantedOf(this.file.analyses.program, member, 0);
    return value.type === NULL ? `(null! as ${this.file.type(type!)})` : this.write(value, type);
  }

  /** What a constant may stand for, if it is compared with this. */
  meaningOf(part: Expression): ConstantSet | undefined {
    if (part.kind === 'call') return part.method.isApi ? RESULTS.get(part.method.name) : undefined;
    return part.kind === 'variable' ? this.meanings.get(part.variable) : undefined;
  }

  /** A constant as it is written beside a value. */
  beside(value: number, other: Expression): string {
    const meaning = this.meaningOf(other);
    return (
      (meaning && meaning !== KEY_STATES && namedConstant(this.file, meaning, value)) ||
      (this.ownConstant(value, other) ?? this.#constant(value, other.type === 'C' ? 'C' : 'I'))
    );
  }

  /** The midlet's own name for a value, if it has one. `other` is what the value meets. */
  ownConstant(value: number | bigint | string | null, other?: Expression): string | undefined {
    if (value === null) return undefined;
    const { file, owner: user, source } = this;
    const partner =
      other?.kind === 'field'
        ? other.field.info.name
        : other?.kind === 'variable'
          ? other.variable.name
          : undefined;
    const field = file.constants.find(value, { user, source, partner });
    if (field === undefined || (this.isLoading && field.owner !== user)) return undefined;
    return `${file.className(field.owner, true)}.${file.names.ofField(field)}`;
  }

  /** Whether a part has to throw what Java's would. */
  needs(check: Check, part: Expression): boolean {
    return (this.checks & check) !== 0 || this.file.analyses.checks.throwing.has(part);
  }

  /** Whether it makes no difference if an expression is not evaluated. */
  isHarmless(part: Expression): boolean {
    return isPure(part) && this.checks === 0;
  }

  reflect(call: string): string {
    this.file.reflects = true;
    return `${this.file.midp('JavaClass')}.${call}`;
  }

  missing(what: string): string {
    return `${this.file.midp('Java')}.missing(${quoted(what)})`;
  }

  #constant(value: number | bigint | string | null, type: string, isWidened = false): string {
    if (value === null) return 'null!';
    if (type === 'Z') return `${value !== 0}`;
    if (
      type === 'C' &&
      Number(value) >= 32 &&
      Number(value) < 0xd800 &&
      /[^\p{C}\p{M}]/u.test(String.fromCharCode(Number(value)))
    )
      return `${this.file.midp('Java')}.char(${quoted(String.fromCharCode(Number(value)))})`;
    return isWidened ? `(${literal(value, type)} as ${this.file.type(type)})` : literal(value, type);
  }

  #choice(part: Expression, wanted: string, use: Use): string {
    const [test, yes, no] = part.operands;
    const condition = this.write(test, 'Z');
    if (
      wanted === 'Z' &&
      yes.kind === 'constant' &&
      no.kind === 'constant' &&
      isConstant(yes, 0) !== isConstant(no, 0)
    )
      return isConstant(no, 0) ? condition : this.write({ kind: 'not', type: 'Z', operands: [test] });
    const text = `(${condition} ? ${this.write(yes, wanted, use)} : ${this.write(no, wanted, use)})`;
    return this.narrowed.has(part) ? `(${text} as ${this.file.type(wanted, part)})` : text;
  }

  cast(text: string, from: string, to: Expression): string {
    const { program } = this.file.analyses;
    const isRelated = program.isAssignable(to.type, from) || program.isAssignable(from, to.type);
    return `(${text} as ${isRelated ? '' : 'unknown as '}${this.file.type(to.type, to)})`;
  }

  /** An expression with no conversion round it. */
  plain(part: Expression, use: Use): string {
    const { file } = this;
    const [first, second] = part.operands;
    switch (part.kind) {
      case 'variable':
        return part.variable.name;
      case 'this':
        return this.self;
      case 'field': {
        const { field } = part;
        const name = field.owner.file
          ? file.names.ofField(field)
          : (factsOf(field.owner.api!.implementation).fieldNames?.[field.info.name] ?? field.info.name);
        const holder = first === undefined ? file.className(field.owner, true) : this.holder(part);
        if (field.owner.file === null && part.type === `[${OBJECT}`) return `(${holder}.${name} as Object[])`;
        const initialisesParent =
          field.isStatic && first?.kind === 'call' && first.method.owner !== field.owner;
        if (initialisesParent) return `(${holder}, ${file.className(field.owner, true)}).${name}`;
        return holder === undefined ? this.missing(field.owner.name) : `${holder}.${name}`;
      }
      case 'element':
        return isChecked(this, part)
          ? `${file.midp('Java')}.at(${this.array(first)}, ${this.write(second, 'I')})`
          : `${this.array(first)}[${this.write(second, 'I', 'index')}]`;
      case 'length':
        return `${this.array(first)}.length`;
      case 'operation':
        return operation(this, part, use);
      case 'compare':
        return this.#comparison(part);
      case 'not':
        return first.kind === 'not' ? this.write(first.operands[0], 'Z') : `(!${this.write(first, 'Z')})`;
      case 'and':
      case 'or':
        return `(${this.write(first, 'Z')} ${part.kind === 'and' ? '&&' : '||'} ${this.write(second, 'Z')})`;
      case 'call':
        return callText(this, part);
      case 'assign':
        return assignment(this, part, true);
      case 'postfix':
        return postfix(this, first, part.step);
      case 'cast':
        return checkedCast(this, part);
      case 'instanceof':
        return instanceTest(this, first, part.named);
      case 'class':
        return this.reflect(`named(${quoted(dotted(classNameIn(part.named)))})`);
      case 'concat':
        return template(this, part.operands);
      case 'newArray':
        return this.#newArray(
          part.type,
          part.operands.map((each) => this.write(each, 'I')),
          part,
        );
      case 'array': {
        const items = `[${part.operands.map((each) => this.write(each, part.type.slice(1), 'wrapped')).join()}]`;
        return part.type in TYPED_ARRAYS ? `(new ${TYPED_ARRAYS[part.type]}(${items}))` : items;
      }
      case 'enter':
      case 'exit':
        return `(${part.kind === 'enter' ? 'await ' : ''}${file.midp('Java')}.${part.kind}(${this.write(first)}))`;
      case 'missing':
        return this.missing(part.message);
      default:
        return this.write(part);
    }
  }

  array(part: Expression): string {
    return part.type.startsWith('[') ? this.write(part) : `(${this.write(part)} as any[])`;
  }

  #comparison({ condition, operands }: Expression & { kind: 'compare' }): string {
    const { program } = this.file.analyses;
    const [a, b] = operands;
    const isEquality = condition === 'eq' || condition === 'ne';
    if (
      isEquality &&
      operands.every((each) => isTruthValue(each)) &&
      (b.kind === 'constant'
        ? a.kind !== 'variable' || a.type === 'Z'
        : operands.some(({ type }) => type === 'Z'))
    ) {
      if (b.kind !== 'constant')
        return `(Boolean(${this.write(a, 'Z')}) ${COMPARISONS[condition]} ${this.write(b, 'Z')})`;
      return this.write(
        isConstant(b, 0) === (condition === 'ne') ? a : { kind: 'not', type: 'Z', operands: [a] },
        'Z',
      );
    }
    const wanted = isReference(a.type)
      ? undefined
      : operands.some(({ type }) => type === 'J')
        ? 'J'
        : /^[FDT]$/.test(a.type)
          ? a.type
          : 'I';
    const [left, right] = operands.map((each, at) => {
      if (each.type === NULL && each.kind === 'constant') return 'null';
      return each.kind === 'constant' && wanted === 'I' && operands[1 - at].kind !== 'constant'
        ? this.beside(Number(each.value), operands[1 - at])
        : this.write(each, wanted);
    });
    const areUnrelated =
      wanted === undefined &&
      !(program.isAssignable(a.type, b.type) && b.kind !== 'this') &&
      !(program.isAssignable(b.type, a.type) && a.kind !== 'this') &&
      ![a.type, b.type].includes(NULL) &&
      a.type !== b.type;
    return `(${areUnrelated ? `(${left} as Object)` : left} ${COMPARISONS[condition]} ${right})`;
  }

  #newArray(type: string, lengths: readonly string[], holder: Expression): string {
    const { file } = this;
    const [length, ...inner] = lengths;
    // Only the second form throws for a negative length.
    const rows = this.needs(Check.LENGTH, holder) ? `new Array(${length})` : `{ length: ${length} }`;
    if (inner.length > 0) return `Array.from(${rows}, () => ${this.#newArray(type.slice(1), inner, holder)})`;
    if (type in TYPED_ARRAYS) return `(new ${TYPED_ARRAYS[type]}(${length}))`;
    return type === '[Z'
      ? `new Array<boolean>(${length}).fill(false)`
      : `new Array<${file.type(type.slice(1), holder)}>(${length}).fill(null!)`;
  }
}
