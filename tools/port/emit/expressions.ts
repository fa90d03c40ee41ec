import { factsOf } from '#api/member-facts';
import { OBJECT, STRING, classNameIn, dotted } from '#jvm/classfile/descriptors';
import { NULL } from '#jvm/ir/types';
import type { JavaClass } from '#jvm/link/java-class';
import { Check } from '../analysis/checks';
import { ANY } from '../analysis/magnitudes';
import { isReference, isTruthValue, wantedOf } from '../analysis/types';
import { type Expression, TIME, type Variable, holds, isConstant, isPure, isSame } from '../tree';
import { type Operation, SYMBOLS, type Use, mayOverflow, operation } from './arithmetic';
import { callText, resultTypeOf } from './calls';
import { quoted } from './identifiers';
import { template, textOf } from './library-calls';
import { type ConstantSet, GAME_ACTIONS, KEY_STATES, literal, namedConstant } from './literals';
import { type SourceFile, TYPED_ARRAYS } from './source-file';

const COMPARISONS = { eq: '===', ne: '!==', lt: '<', le: '<=', gt: '>', ge: '>=' };
const RESULTS = new Map([
  ['getGameAction', GAME_ACTIONS],
  ['getKeyStates', KEY_STATES],
]);

/** Writes the expressions of one method, or the first values of one class's fields. */
export class ExpressionWriter {
  /** The checks that the code at hand needs. */
  checks = 0;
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
    if (part.kind === 'constant')
      return this.#constant(part.value, target.length === 1 ? target : type, this.narrowed.has(part));
    if (part.kind === 'choice') return this.#choice(part, target, use);
    let text = this.#plain(part, use);
    if (this.narrowed.has(part)) text = `(${text} as ${this.file.type(type, part)})`;
    if (target === 'Z' || type === 'Z')
      return target === type ? text : target === 'Z' ? `(${text} !== 0)` : `Number(${text})`;
    if (type !== target && [type, target].every((each) => each === 'J' || each === TIME))
      return `${target === 'J' ? 'BigInt' : 'Number'}(${text})`;
    return !isReference(target) || program.isAssignable(type, target) || part.kind === 'missing'
      ? text
      : this.#cast(text, type, { ...part, type: target });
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
      this.#constant(value, other.type === 'C' ? 'C' : 'I')
    );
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

  #cast(text: string, from: string, to: Expression): string {
    const { program } = this.file.analyses;
    const isRelated = program.isAssignable(to.type, from) || program.isAssignable(from, to.type);
    return `(${text} as ${isRelated ? '' : 'unknown as '}${this.file.type(to.type, to)})`;
  }

  #plain(part: Expression, use: Use): string {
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
        const initialisesParent =
          field.isStatic && first?.kind === 'call' && first.method.owner !== field.owner;
        if (initialisesParent) return `(${holder}, ${file.className(field.owner, true)}).${name}`;
        return holder === undefined ? this.missing(field.owner.name) : `${holder}.${name}`;
      }
      case 'element':
        return this.#isChecked(part)
          ? `${file.midp('Java')}.at(${this.#array(first)}, ${this.write(second, 'I')})`
          : `${this.#array(first)}[${this.write(second, 'I', 'index')}]`;
      case 'length':
        return `${this.#array(first)}.length`;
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
        return this.assignment(part, true);
      case 'postfix':
        return this.#postfix(first, part.step);
      case 'cast':
        return this.#checkedCast(part);
      case 'instanceof':
        return this.instanceTest(first, part.named);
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

  #array(part: Expression): string {
    return part.type.startsWith('[') ? this.write(part) : `(${this.write(part)} as any[])`;
  }

  #isChecked({ kind }: Expression): boolean {
    return kind === 'element' && (this.checks & Check.INDEX) !== 0;
  }

  #target(part: Expression): string {
    if (part.kind !== 'element') return this.#plain(part, 'exact');
    const [array, index] = [this.#array(part.operands[0]), this.write(part.operands[1], 'I', 'index')];
    return `${array}[${this.#isChecked(part) && isPure(part.operands[0]) ? `${this.file.midp('Java')}.index(${array}, ${index})` : index}]`;
  }

  #postfix(target: Expression, step: number): string {
    const text = this.#target(target);
    const [sign, opposite] = step > 0 ? ['+', '-'] : ['-', '+'];
    const wraps = target.type === 'I' && isPure(target) && this.file.analyses.magnitudes.of(target) > ANY;
    return wraps ? `(((${text} = (${text} ${sign} 1) | 0) ${opposite} 1) | 0)` : `(${text}${sign}${sign})`;
  }

  /** With `isUsed`, its value is. */
  assignment({ operands: [target, assigned] }: Expression, isUsed: boolean): string {
    const cuts = target.kind === 'element' && target.operands[0].type in TYPED_ARRAYS && !isUsed;
    // A typed array cuts what it is given to its own size.
    const isCut =
      cuts &&
      assigned.kind === 'operation' &&
      assigned.operator === { B: 'toByte', S: 'toShort', C: 'toChar' }[target.type];
    const value = isCut ? assigned.operands[0] : assigned;
    const use = cuts && /^[BSCIJ]$/.test(target.type) ? 'wrapped' : 'exact';
    if (this.#isChecked(target) && !isPure(target.operands[0])) {
      return `${this.file.midp('Java')}.put(${this.#array(target.operands[0])}, ${this.write(target.operands[1], 'I')}, ${this.write(value, target.type)})`;
    }
    const left = this.#target(target);
    const [head, ...tail] = value.kind === 'concat' ? value.operands : [];
    if (tail.length > 0 && isPure(target) && isSame(target, head.operands[0]))
      return `(${left} += ${tail.length === 1 ? textOf(this, tail[0].operands[0], tail[0].type, true) : template(this, tail)})`;
    if (
      value.kind === 'operation' &&
      value.operands.length === 2 &&
      isPure(target) &&
      isSame(target, value.operands[0]) &&
      this.#isCompound(value, target, use)
    ) {
      const step =
        value.type !== 'J' && /add|sub/.test(value.operator) && isConstant(value.operands[1], 1)
          ? SYMBOLS[value.operator].repeat(2)
          : undefined;
      return step
        ? isUsed
          ? `(${step}${left})`
          : left + step
        : `(${left} ${SYMBOLS[value.operator]}= ${this.write(value.operands[1], value.type, use)})`;
    }
    return `(${left} = ${this.write(value, target.type, use)})`;
  }

  #isCompound(value: Operation, target: Expression, use: Use): boolean {
    if (value.type === 'I')
      return (
        /^(and|or|xor|shl|shr)$/.test(value.operator) ||
        (value.operator === 'mul'
          ? !mayOverflow(this, value)
          : /^(add|sub)$/.test(value.operator) && (use === 'wrapped' || !mayOverflow(this, value)))
      );
    return (
      value.type === target.type &&
      (value.type === 'D'
        ? value.operator in SYMBOLS
        : value.type === TIME
          ? /^(add|sub)$/.test(value.operator)
          : value.type === 'J' && /^(and|or|xor)$/.test(value.operator))
    );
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

  #checkedCast(part: Expression): string {
    const { file } = this;
    const [value] = part.operands;
    const type = file.analyses.program.classOf(part.type);
    if (type?.api?.cast)
      return `(${file.className(type.loader.load(`${type.packageName}DirectUtils`), true)}.getDirectGraphics(${this.write(value)} as never) as ${file.type(part.type)})`;
    const text = value.kind === 'call' ? callText(this, value, true) : this.write(value);
    if (value.kind !== 'call' && file.analyses.program.isAssignable(value.type, part.type)) return text;
    const test = this.checks & Check.CAST ? this.instanceTest(null, part.type) : undefined;
    return this.#cast(
      test === undefined ? text : `${file.midp('Java')}.cast(${text}, (value) => ${test})`,
      test === undefined ? value.type : OBJECT,
      part,
    );
  }

  /** With no value, the test is of a variable named `value`. */
  instanceTest(value: Expression | null, named: string): string {
    const { file } = this;
    const { program } = file.analyses;
    const type = program.classOf(named);
    const isClass = (each: JavaClass): boolean =>
      !each.isInterface && (each.file !== null || program.api.classOf(each)?.isClass === true);
    const testsOf = (text: string): string[] => {
      if (named === STRING || named === OBJECT)
        return [named === STRING ? `typeof ${text} === 'string'` : `${text} !== null`];
      if (named.startsWith('['))
        return [
          named in TYPED_ARRAYS ? `${text} instanceof ${TYPED_ARRAYS[named]}` : `Array.isArray(${text})`,
        ];
      if (type === undefined) return [];
      const classes = isClass(type)
        ? [type]
        : program.subtypesOf(type).filter((each) => !each.isInterface && !each.parent!.isSubtypeOf(type));
      const method = type.file === null && !isClass(type) ? [...type.methods.values()][0] : undefined;
      return method
        ? [`${file.midp('Java')}.hasMethod(${text}, '${method.name}')`]
        : classes.map((each) => `${text} instanceof ${file.className(each, true)}`);
    };
    const isRepeatable =
      value === null ||
      !holds(value, ({ kind }) => kind === 'call' || kind === 'assign' || kind === 'postfix');
    const text =
      value === null
        ? 'value'
        : value.type === STRING
          ? `(${this.write(value)} as Object)`
          : this.write(value);
    const tests = testsOf(text);
    if (tests.length === 1 || isRepeatable) return `(${tests.join(' || ') || 'false'})`;
    return `((value: unknown) => ${testsOf('value').join(' || ') || 'false'})(${text})`;
  }

  #newArray(type: string, lengths: readonly string[], holder: Expression): string {
    const { file } = this;
    const [length, ...inner] = lengths;
    if (inner.length > 0)
      return `Array.from({ length: ${length} }, () => ${this.#newArray(type.slice(1), inner, holder)})`;
    if (type in TYPED_ARRAYS) return `(new ${TYPED_ARRAYS[type]}(${length}))`;
    return type === '[Z'
      ? `new Array<boolean>(${length}).fill(false)`
      : `new Array<${file.type(type.slice(1), holder)}>(${length}).fill(null!)`;
  }
}
