// The WebAssembly instructions that the pixel loops need, as functions that give their binary encoding.
import { type Code, leb128 } from '#wasm/binary-format';

export type { Code };
/** A number stands for a constant integer. */
export type Operand = Code | number;

export function codeOf(operand: Operand): Code {
  return typeof operand === 'number' ? [0x41, leb128(operand)] : operand;
}

function instruction(...encoding: Code): (...operands: Operand[]) => Code {
  return (...operands) => [operands.map(codeOf), encoding];
}

function vectorInstruction(opcode: number, ...immediates: number[]): (...operands: Operand[]) => Code {
  return instruction(0xfd, opcode < 0x80 ? opcode : [opcode, 1], immediates);
}

/** An access at an address plus a constant number of bytes. It promises no alignment. */
function access(...opcode: number[]): (offset: number, ...operands: Operand[]) => Code {
  return (offset, ...operands) => [operands.map(codeOf), opcode, 0, leb128(offset)];
}

export const I32 = {
  load: access(0x28),
  load16: access(0x2f),
  store: access(0x36),
  eq: instruction(0x46),
  ne: instruction(0x47),
  lt: instruction(0x48),
  gt: instruction(0x4a),
  le: instruction(0x4c),
  ge: instruction(0x4e),
  add: instruction(0x6a),
  sub: instruction(0x6b),
  mul: instruction(0x6c),
  and: instruction(0x71),
  shl: instruction(0x74),
  shr: instruction(0x75),
};

/** Takes the value for true, the value for false and the condition. */
export const select = instruction(0x1b);
export const lesser = (a: Operand, b: Operand): Code => select(a, b, I32.lt(a, b));
export const greater = (a: Operand, b: Operand): Code => select(a, b, I32.gt(a, b));
/** Takes the addresses of the target and the source, and the number of bytes. */
export const copyMemory = instruction(0xfc, 0x0a, 0, 0);

export const V128 = {
  load: access(0xfd, 0x00),
  store: access(0xfd, 0x0b),
  /** Four times the same 32 bits. */
  repeat: (value: number): Code => V128.of(value, value, value, value),
  of: (...lanes: number[]): Code => [0xfd, 0x0c, [...new Uint8Array(Int32Array.from(lanes).buffer)]],
  and: vectorInstruction(0x4e),
  andNot: vectorInstruction(0x4f),
  or: vectorInstruction(0x50),
  /** Takes the bits for ones, the bits for zeros and the mask. */
  select: vectorInstruction(0x52),
  anyTrue: vectorInstruction(0x53),
};

export const I8X16 = {
  swizzle: vectorInstruction(0x0e),
  eq: vectorInstruction(0x23),
  add: vectorInstruction(0x6e),
};

export const I16X8 = {
  shrUnsigned: vectorInstruction(0x8d),
  add: vectorInstruction(0x8e),
  sub: vectorInstruction(0x91),
  mul: vectorInstruction(0x95),
};

export const I32X4 = {
  loadSplat: access(0xfd, 0x09),
  loadLane: (lane: number, address: Code, vector: Code): Code => [address, vector, 0xfd, 0x56, 0, 0, lane],
  storeTwo: vectorInstruction(0x5b, 0, 0, 0),
  lane: (lane: number, vector: Code): Code => vectorInstruction(0x1b, lane)(vector),
  /** Rounds two doubles towards zero. */
  truncateTwo: vectorInstruction(0xfc),
  splat: vectorInstruction(0x11),
  reverse: (vector: Code): Code =>
    vectorInstruction(0x0d, 12, 13, 14, 15, 8, 9, 10, 11, 4, 5, 6, 7, 0, 1, 2, 3)(vector, vector),
  lt: vectorInstruction(0x39),
  shr: vectorInstruction(0xac),
};

export const F64X2 = {
  /** Converts the first two of four integers. */
  convert: vectorInstruction(0xfe),
  add: vectorInstruction(0xf0),
  mul: vectorInstruction(0xf2),
  min: vectorInstruction(0xf6),
  max: vectorInstruction(0xf7),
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
