// The WebAssembly instructions that the compiler emits, as functions that give their binary encoding. Those on single
// numbers are the Java compiler's.
import * as scalar from '#jvm/emit/wasm/instructions';
import type { Comparison, Opcode } from '#jvm/ir/graph';
import { type Code, leb128 } from '#wasm/binary-format';

export type { Code };

/** A number stands for a constant integer. */
export type Operand = Code | number;
export type Instruction = (...operands: Operand[]) => Code;

export function codeOf(operand: Operand): Code {
  return typeof operand === 'number' ? scalar.int(operand | 0) : operand;
}

function instruction(...encoding: Code): Instruction {
  return (...operands) => [operands.map(codeOf), encoding];
}

function vector(opcode: number, ...immediates: number[]): Instruction {
  return instruction(0xfd, opcode < 0x80 ? opcode : [opcode, 1], immediates);
}

/** An access at an address plus a constant number of bytes. It promises no alignment. */
function vectorAccess(opcode: number): (offset: number, ...operands: Operand[]) => Code {
  return (offset, ...operands) => vector(opcode, 0, ...leb128(offset))(...operands);
}

function loadOf(type: string): (offset: number, address: Code) => Code {
  return (offset, address) => scalar.load(type, offset, address);
}

function storeOf(type: string): (offset: number, address: Code, value: Code) => Code {
  return (offset, address, value) => scalar.store(type, offset, value, address);
}

const SCALAR_OPERATIONS = {
  '===': 'eq',
  '!==': 'ne',
  '<': 'lt',
  '>': 'gt',
  '<=': 'le',
  '>=': 'ge',
  '+': 'add',
  '-': 'sub',
  '*': 'mul',
} as const;
const BIT_OPERATIONS = { '&': 'and', '|': 'or', '<<': 'shl', '>>': 'shr', '>>>': 'ushr' } as const;

function operatorsOn(
  type: string,
  operations: Record<string, Opcode | Comparison>,
): Record<string, Instruction> {
  return Object.fromEntries(
    Object.entries(operations).map(([symbol, op]) => [symbol, instruction(scalar.apply(op, type))]),
  );
}

/** By type, the instruction for each of JavaScript's operators. */
export const OPERATORS: Readonly<Record<'int' | 'double' | 'vector', Record<string, Instruction>>> = {
  int: operatorsOn('I', { ...SCALAR_OPERATIONS, ...BIT_OPERATIONS }),
  double: operatorsOn('D', { ...SCALAR_OPERATIONS, '/': 'div' }),
  vector: {
    '===': vector(0x37),
    '<': vector(0x39),
    '&': vector(0x4e),
    '|': vector(0x50),
    '<<': vector(0xab),
    '>>': vector(0xac),
    '>>>': vector(0xad),
    '+': vector(0xae),
    '-': vector(0xb1),
    '*': vector(0xb5),
  },
};

export const {
  '+': add,
  '-': sub,
  '*': mul,
  '&': and,
  '<<': shl,
  '>>': shr,
  '<': lt,
  '>': gt,
  '===': eq,
} = OPERATORS.int;

export const loadInt = loadOf('I');
export const loadDouble = loadOf('D');
export const loadUint16 = loadOf('C');
export const storeInt = storeOf('I');
export const storeDouble = storeOf('D');
export const double = (value: number): Code => scalar.constant('D', value);
export const toDouble = (value: Code): Code => scalar.convert('I', 'D', value);
export const toInt = (value: Code): Code => scalar.convert('D', 'I', value);
/** Takes the value for true, the value for false and the condition. */
export const select = instruction(scalar.Instruction.SELECT);
/** Takes the addresses of the target and the source, and the number of bytes. */
export const copyMemory = instruction(scalar.COPY_MEMORY);

/** Vectors of four integers. */
export const VECTOR = {
  of: (...lanes: number[]): Code => [0xfd, 0x0c, [...new Uint8Array(Int32Array.from(lanes).buffer)]],
  splat: vector(0x11),
  load: vectorAccess(0x00),
  loadSplat: vectorAccess(0x09),
  loadLane: (lane: number, address: Code, others: Code): Code => vector(0x56, 0, 0, lane)(address, others),
  store: vectorAccess(0x0b),
  storeTwo: vector(0x5b, 0, 0, 0),
  reverse: (lanes: Code): Code =>
    vector(0x0d, 12, 13, 14, 15, 8, 9, 10, 11, 4, 5, 6, 7, 0, 1, 2, 3)(lanes, lanes),
  /** Takes the bits for ones, the bits for zeros and the mask. */
  select: vector(0x52),
};

export function when(condition: Code, then: Code, otherwise: Code = []): Code {
  return scalar.when(condition, [then, scalar.Instruction.ELSE, otherwise]);
}

export function doWhile(body: Code, condition: Code): Code {
  const { LOOP, BRANCH_IF, END } = scalar.Instruction;
  return [LOOP, scalar.NO_RESULT, body, condition, BRANCH_IF, 0, END];
}

export function whileDo(condition: Code, body: Code): Code {
  return when(condition, doWhile(body, condition));
}
