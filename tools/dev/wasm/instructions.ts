// The WebAssembly instructions that the compiler emits, as functions that give their binary encoding.
import { type Code, leb128 } from '#wasm/binary-format';

export type { Code };

/** A number stands for a constant integer. */
export type Operand = Code | number;
export type Instruction = (...operands: Operand[]) => Code;

export function codeOf(operand: Operand): Code {
  return typeof operand === 'number' ? [0x41, leb128(operand | 0)] : operand;
}

function instruction(...encoding: Code): Instruction {
  return (...operands) => [operands.map(codeOf), encoding];
}

function vector(opcode: number, ...immediates: number[]): Instruction {
  return instruction(0xfd, opcode < 0x80 ? opcode : [opcode, 1], immediates);
}

/** An access at an address plus a constant number of bytes. It promises no alignment. */
function access(...opcode: number[]): (offset: number, ...operands: Operand[]) => Code {
  return (offset, ...operands) => [operands.map(codeOf), opcode, 0, leb128(offset)];
}

/** By type, the instruction for each of JavaScript's operators. */
export const OPERATORS: Readonly<Record<'int' | 'double' | 'vector', Record<string, Instruction>>> = {
  int: {
    '===': instruction(0x46),
    '!==': instruction(0x47),
    '<': instruction(0x48),
    '>': instruction(0x4a),
    '<=': instruction(0x4c),
    '>=': instruction(0x4e),
    '+': instruction(0x6a),
    '-': instruction(0x6b),
    '*': instruction(0x6c),
    '&': instruction(0x71),
    '|': instruction(0x72),
    '<<': instruction(0x74),
    '>>': instruction(0x75),
    '>>>': instruction(0x76),
  },
  double: { '<': instruction(0x63), '>': instruction(0x64), '+': instruction(0xa0), '*': instruction(0xa2) },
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

export const loadInt = access(0x28);
export const loadDouble = access(0x2b);
export const loadUint16 = access(0x2f);
export const storeInt = access(0x36);
export const toDouble = instruction(0xb7);
export const toInt = instruction(0xfc, 0x02);
/** Takes the value for true, the value for false and the condition. */
export const select = instruction(0x1b);
/** Takes the addresses of the target and the source, and the number of bytes. */
export const copyMemory = instruction(0xfc, 0x0a, 0, 0);

/** Vectors of four integers. */
export const VECTOR = {
  of: (...lanes: number[]): Code => [0xfd, 0x0c, [...new Uint8Array(Int32Array.from(lanes).buffer)]],
  splat: vector(0x11),
  load: access(0xfd, 0x00),
  loadSplat: access(0xfd, 0x09),
  loadLane: (lane: number, address: Code, others: Code): Code => vector(0x56, 0, 0, lane)(address, others),
  store: access(0xfd, 0x0b),
  storeTwo: vector(0x5b, 0, 0, 0),
  reverse: (lanes: Code): Code =>
    vector(0x0d, 12, 13, 14, 15, 8, 9, 10, 11, 4, 5, 6, 7, 0, 1, 2, 3)(lanes, lanes),
  /** Takes the bits for ones, the bits for zeros and the mask. */
  select: vector(0x52),
};

const NO_RESULT = 0x40;
const END = 0x0b;

export function when(condition: Code, then: Code, otherwise: Code = []): Code {
  return [condition, 0x04, NO_RESULT, then, 0x05, otherwise, END];
}

export function doWhile(body: Code, condition: Code): Code {
  return [0x03, NO_RESULT, body, condition, 0x0d, 0, END];
}

export function whileDo(condition: Code, body: Code): Code {
  return when(condition, doWhile(body, condition));
}
