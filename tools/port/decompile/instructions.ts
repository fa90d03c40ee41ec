// Turns the instructions of one block into statements. Every value goes into a temporary variable, and
// `inlining.ts` folds those into expressions.
import { ByteReader } from '#jvm/classfile/byte-reader';
import type { JavaField } from '#jvm/link/members';
import type { ConstantPool } from '#jvm/classfile/constant-pool';
import { OBJECT, STRING, descriptorOf } from '#jvm/classfile/descriptors';
import { type Instruction, newArrayName } from '#jvm/classfile/instructions';
import {
  CONDITIONS,
  DUPLICATIONS,
  ELEMENT_TYPES,
  OPERATIONS,
  Op,
  VALUE_TYPES,
  isConditional,
  isInvoke,
  isLoad,
  isStore,
} from '#jvm/classfile/opcodes';
import type { MethodBody } from '#jvm/ir/method-body';
import { NULL, isWide } from '#jvm/ir/types';
import type { BasicBlock } from '#jvm/ir/verifier';
import { possibleTargets } from '#jvm/link/dispatch';
import { ApiAccessor, type Link } from '#jvm/link/resolution';
import {
  type Call,
  type Expression,
  type Statement,
  Variable,
  assign,
  constant,
  isVariable,
  opposite,
  read,
  statement,
} from '../tree';
import type { Block } from './block';
import type { Locals } from './locals';

export const CLASS = 'Ljava/lang/Class;';

/** What the stack holds. The second half of a `long` or a `double` is null, and so is a return address. */
export type Operand = Expression | null;

export interface Translation {
  readonly body: MethodBody;
  readonly locals: Locals;
  /** By offset, the line of the source, or 0. */
  readonly lines: readonly number[];
  /** The stand-in of each object whose constructor has not run, by the offset of its `new`. */
  readonly unmade: Map<number, Variable>;
}

export class InstructionReader {
  #line = 0;
  #offset = 0;
  /** A comparison of two `long`s, `float`s or `double`s, which the next instruction tests. */
  #compared: { operands: Expression[]; nanIsHigh: boolean } | null = null;

  constructor(
    private readonly translation: Translation,
    private readonly source: BasicBlock,
    private readonly block: Block,
    readonly stack: Operand[],
  ) {}

  read(): void {
    const { body } = this.translation;
    const instructions = body.instructionsOf(this.source);
    for (const [at, instruction] of instructions.entries()) {
      this.#offset = instruction.offset;
      this.#line = this.translation.lines[instruction.offset];
      this.#step(instruction, instructions[at + 1]);
    }
  }

  emit(expression: Expression): void {
    this.block.statements.push({ ...statement('do', expression), line: this.#line });
  }

  /** Evaluates an expression now, and pushes its value. */
  push(expression: Expression): void {
    const isFixed = expression.kind === 'constant' || expression.kind === 'this';
    const value = isFixed ? expression : read(new Variable(expression.type, 'temporary'));
    if (!isFixed) this.emit(assign({ ...value }, Object.assign(expression, { offset: this.#offset })));
    this.stack.push(value);
    if (isWide(expression.type)) this.stack.push(null);
  }

  #pop(count = 1): Expression[] {
    const values: Expression[] = [];
    while (values.length < count) values.unshift({ ...(this.stack.pop() ?? this.stack.pop()!) });
    return values;
  }

  #exit(kind: Statement['kind'], expression: Expression | null): Statement {
    return (this.block.exit = { ...statement(kind, expression), line: this.#line });
  }

  #step(instruction: Instruction, following: Instruction | undefined): void {
    const { opcode, operand, offset, next, count } = instruction;
    const { locals } = this.translation;
    const operation = OPERATIONS[opcode];
    if (isLoad(opcode)) {
      const variable = locals.load(this.source, operand, VALUE_TYPES[opcode - Op.ILOAD], offset);
      this.push({ ...read(variable), type: opcode === Op.ALOAD ? NULL : VALUE_TYPES[opcode - Op.ILOAD] });
    } else if (isStore(opcode)) {
      if (opcode === Op.ASTORE && this.stack.at(-1) === null) return void this.stack.pop();
      this.emit(
        assign(
          read(locals.store(this.source, operand, VALUE_TYPES[opcode - Op.ISTORE], next)),
          this.#pop()[0],
        ),
      );
    } else if (opcode === Op.IINC) {
      const operands = [read(locals.load(this.source, operand, 'I', offset)), constant('I', Math.abs(count))];
      const sum: Expression = { kind: 'operation', type: 'I', operands, operator: count < 0 ? 'sub' : 'add' };
      // The same variable, so that the two read as one.
      this.emit(assign({ ...operands[0] }, sum));
    } else if (operation !== undefined) {
      const { operator, result } = operation;
      const operands = this.#pop(operation.operands.length).map((each, at) => ({
        ...each,
        type: operation.operands[at],
      }));
      const isTested =
        operator.startsWith('compare') &&
        following !== undefined &&
        following.opcode >= Op.IFEQ &&
        following.opcode <= Op.IFLE;
      if (isTested) this.#compared = { operands, nanIsHigh: operator === 'compareHigh' };
      else this.push({ kind: 'operation', type: result, operands, operator });
    } else if (opcode <= Op.LDC) {
      if (opcode !== Op.NOP) this.push(this.#constant(instruction));
    } else if (opcode <= Op.SALOAD) {
      this.push(this.#element(opcode - Op.IALOAD));
    } else if (opcode <= Op.SASTORE) {
      const [value] = this.#pop();
      this.emit(assign(this.#element(opcode - Op.IASTORE), value));
    } else if (opcode <= Op.SWAP) {
      this.#shuffle(opcode);
    } else if (isConditional(opcode)) {
      this.#exit('if', this.#condition(opcode));
    } else if (opcode <= Op.RETURN) {
      this.#control(instruction);
    } else {
      this.#object(instruction);
    }
  }

  #constant({ opcode, operand }: Instruction): Expression {
    if (opcode === Op.ACONST_NULL) return constant(NULL, null);
    if (opcode === Op.LCONST_0) return constant('J', BigInt(operand));
    if (opcode !== Op.LDC)
      return constant(opcode === Op.SIPUSH ? 'I' : opcode === Op.FCONST_0 ? 'F' : 'D', operand);
    return constantOf(this.translation.body.method.owner.file!.pool, operand);
  }

  #element(index: number): Expression {
    return {
      kind: 'element',
      type: ELEMENT_TYPES[index] === 'L' ? NULL : ELEMENT_TYPES[index],
      operands: this.#pop(2),
      offset: this.#offset,
    };
  }

  #shuffle(opcode: Op): void {
    const { stack } = this;
    if (opcode <= Op.POP2) {
      stack.length -= opcode - Op.POP + 1;
    } else if (opcode === Op.SWAP) {
      stack.push(...stack.splice(-2, 1));
    } else {
      const [copied, depth] = DUPLICATIONS[opcode - Op.DUP];
      stack.splice(-depth, 0, ...stack.slice(-copied));
    }
  }

  #condition(opcode: Op): Expression {
    const isNullTest = opcode === Op.IFNULL || opcode === Op.IFNONNULL;
    const condition = CONDITIONS[isNullTest ? opcode - Op.IFNULL : (opcode - Op.IFEQ) % CONDITIONS.length];
    const compared = this.#compared;
    const operands =
      compared?.operands ??
      (isNullTest
        ? [...this.#pop(), constant(NULL, null)]
        : opcode <= Op.IFLE
          ? [...this.#pop(), constant('I', 0)]
          : this.#pop(2));
    const holdsForNan =
      compared !== null && operands[0].type !== 'J' && condition[0] === (compared.nanIsHigh ? 'g' : 'l');
    const test: Expression = {
      kind: 'compare',
      type: 'Z',
      operands,
      condition: holdsForNan ? opposite(condition) : condition,
    };
    return holdsForNan ? { kind: 'not', type: 'Z', operands: [test] } : test;
  }

  #control({ opcode, cases }: Instruction): void {
    if (opcode === Op.JSR) this.stack.push(null);
    if (opcode >= Op.IRETURN) this.#exit('return', opcode === Op.RETURN ? null : this.#pop()[0]);
    if (cases === null) return;
    const keys = new Map(this.source.successors.map(({ start }): [number, (number | null)[]] => [start, []]));
    const otherwise = keys.get(this.source.successors[0].start)!;
    for (const [key, target] of cases) if (keys.get(target) !== otherwise) keys.get(target)!.push(key);
    otherwise.push(null);
    this.#exit('switch', this.#pop()[0]).keys = [...keys.values()];
  }

  #object(instruction: Instruction): void {
    const { opcode, operand, offset, count } = instruction;
    const { body, unmade } = this.translation;
    const { pool } = body.method.owner.file!;
    switch (opcode) {
      case Op.ATHROW:
        return void this.#exit('throw', this.#pop()[0]);
      case Op.ARRAYLENGTH:
        return this.push({ kind: 'length', type: 'I', operands: this.#pop() });
      case Op.MONITORENTER:
      case Op.MONITOREXIT:
        return this.emit({
          kind: opcode === Op.MONITORENTER ? 'enter' : 'exit',
          type: 'V',
          operands: this.#pop(),
        });
      case Op.NEW:
        unmade.set(
          offset,
          unmade.get(offset) ?? new Variable(descriptorOf(pool.className(operand)), 'temporary'),
        );
        return void this.stack.push(read(unmade.get(offset)!));
      case Op.NEWARRAY:
      case Op.ANEWARRAY:
      case Op.MULTIANEWARRAY:
        return this.push({
          kind: 'newArray',
          type: newArrayName(pool, instruction),
          operands: this.#pop(count),
        });
      case Op.CHECKCAST:
        return this.push({
          kind: 'cast',
          type: descriptorOf(pool.className(operand)),
          operands: this.#pop(),
        });
      case Op.INSTANCEOF:
        return this.push({
          kind: 'instanceof',
          type: 'Z',
          operands: this.#pop(),
          named: descriptorOf(pool.className(operand)),
        });
    }
    if (isInvoke(opcode)) return this.#call(instruction, body.link(instruction));
    const [link, type] = [body.link(instruction), pool.field(operand).descriptor];
    const values = opcode === Op.PUTSTATIC || opcode === Op.PUTFIELD ? this.#pop() : [];
    const operands = this.#pop(opcode >= Op.GETFIELD ? 1 : 0);
    const field =
      link.kind === 'field'
        ? link.field
        : link.kind === 'call' && link.method instanceof ApiAccessor
          ? link.method.field
          : null;
    if (field === null)
      return values.length > 0 ? this.emit(missing(link, type)) : this.push(missing(link, type));
    const access: Expression = { kind: 'field', type, operands, field };
    if (values.length > 0) this.emit(assign(access, values[0]));
    else this.push(access);
  }

  #call({ opcode, operand }: Instruction, link: Link): void {
    const { body, unmade } = this.translation;
    const { pool } = body.method.owner.file!;
    const { parameters, result } = pool.signature(operand);
    const operands = this.#pop(parameters.length + (opcode === Op.INVOKESTATIC ? 0 : 1));
    const isConstructor = pool.method(operand).name === '<init>';
    const made = isConstructor
      ? [...unmade.values()].find((each) => isVariable(operands[0], each))
      : undefined;
    const type = made?.type ?? result;
    let call = missing(link, type);
    if (link.kind === 'call') {
      const { method, receiver } = link;
      const isSuper = opcode === Op.INVOKESPECIAL && method.owner !== body.method.owner;
      const how: Call['how'] = made
        ? 'new'
        : isConstructor
          ? 'constructor'
          : method.isStatic
            ? 'static'
            : isSuper
              ? 'super'
              : 'virtual';
      const targets = receiver === null ? [method] : possibleTargets(method, receiver);
      call = { kind: 'call', type, operands: operands.slice(made ? 1 : 0), method, how, targets };
    }
    if (made) this.emit(assign(read(made), call));
    else if (result === 'V') this.emit(call);
    else this.push(call);
  }
}

export function constantOf(pool: ConstantPool, index: number): Expression {
  const pooled = pool.constant(index);
  if (pooled.kind === 'J') return constant('J', (BigInt(pooled.high) << 32n) + BigInt(pooled.low >>> 0));
  if ('value' in pooled) return constant(pooled.kind, pooled.value);
  return pooled.kind === 'string'
    ? constant(STRING, pooled.text)
    : { kind: 'class', type: CLASS, operands: [], named: descriptorOf(pooled.text) };
}

function missing(link: Link, type: string): Expression {
  const message = link.kind === 'failed' ? String(link.error.getMessage()).replace(/ \(.*/s, '') : '';
  return { kind: 'missing', type: type === 'V' ? OBJECT : type, operands: [], message };
}

/** The value that a class file gives a static field. */
export function statedValue({ isStatic, owner, info: { body } }: JavaField): Expression | undefined {
  return isStatic && body ? constantOf(owner.file!.pool, new ByteReader(body).u2()) : undefined;
}
