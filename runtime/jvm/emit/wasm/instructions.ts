// The encodings of the WebAssembly instructions that Java's operations become.
import { type Code, UNLIKELY, leb128 } from '#wasm/binary-format';
import type { Comparison, Opcode } from '../../ir/graph';
import type { Type } from '../../ir/types';

export enum Instruction {
  UNREACHABLE = 0x00,
  BLOCK = 0x02,
  LOOP = 0x03,
  IF = 0x04,
  ELSE = 0x05,
  END = 0x0b,
  BRANCH = 0x0c,
  BRANCH_IF = 0x0d,
  BRANCH_TABLE = 0x0e,
  RETURN = 0x0f,
  CALL = 0x10,
  SELECT = 0x1b,
  GET = 0x20,
  SET = 0x21,
  IS_ZERO = 0x45,
}

export const NO_RESULT = 0x40;
/** These take an address, a second address or a byte, and a number of bytes. */
export const COPY_MEMORY: Code = [0xfc, 0x0a, 0, 0];
export const FILL_MEMORY: Code = [0xfc, 0x0b, 0];

/** The place of a type among WebAssembly's four. A reference is an int. */
function rankOf(type: Type): number {
  return type === 'J' ? 1 : type === 'F' ? 2 : type === 'D' ? 3 : 0;
}

export function valueTypeOf(type: Type): number {
  return 0x7f - rankOf(type);
}

/** Each by the rank of its operands' type. */
const OPERATIONS: Partial<Record<Opcode | Comparison, readonly number[]>> = {
  add: [0x6a, 0x7c, 0x92, 0xa0],
  sub: [0x6b, 0x7d, 0x93, 0xa1],
  mul: [0x6c, 0x7e, 0x94, 0xa2],
  div: [0x6d, 0x7f, 0x95, 0xa3],
  rem: [0x6f, 0x81],
  and: [0x71, 0x83],
  or: [0x72, 0x84],
  xor: [0x73, 0x85],
  shl: [0x74, 0x86],
  shr: [0x75, 0x87],
  ushr: [0x76, 0x88],
  abs: [0, 0, 0x8b, 0x99],
  neg: [0, 0, 0x8c, 0x9a],
  ceil: [0, 0, 0x8d, 0x9b],
  floor: [0, 0, 0x8e, 0x9c],
  sqrt: [0, 0, 0x91, 0x9f],
  min: [0, 0, 0x96, 0xa4],
  max: [0, 0, 0x97, 0xa5],
  toByte: [0xc0],
  toShort: [0xc1],
  eq: [0x46, 0x51, 0x5b, 0x61],
  ne: [0x47, 0x52, 0x5c, 0x62],
  lt: [0x48, 0x53, 0x5d, 0x63],
  below: [0x49, 0x54],
  gt: [0x4a, 0x55, 0x5e, 0x64],
  le: [0x4c, 0x57, 0x5f, 0x65],
  ge: [0x4e, 0x59, 0x60, 0x66],
};
/** By the ranks of the operand and of the result. Those to integers saturate, as Java's do. */
const CONVERSIONS: readonly (readonly Code[])[] = [
  [[], [0xac], [0xb2], [0xb7]],
  [[0xa7], [], [0xb4], [0xb9]],
  [[0xfc, 0], [0xfc, 4], [], [0xbb]],
  [[0xfc, 2], [0xfc, 6], [0xb6], []],
];
/** The loads and stores of narrow elements, by their letters. */
const NARROW: Readonly<Record<string, readonly [load: number, store: number]>> = {
  B: [0x2c, 0x3a],
  Z: [0x2d, 0x3a],
  S: [0x2e, 0x3b],
  C: [0x2f, 0x3b],
};

export function apply(op: Opcode | Comparison, type: Type, ...operands: Code[]): Code {
  return [operands, OPERATIONS[op]![rankOf(type)]];
}

export function convert(from: Type, to: Type, value: Code): Code {
  return [value, CONVERSIONS[rankOf(from)][rankOf(to)]];
}

export function int(value: number): Code {
  return [0x41, leb128(value)];
}

export function constant(type: Type, value: number | bigint): Code {
  if (type === 'J') return [0x42, longLeb128(BigInt(value))];
  if (type !== 'F' && type !== 'D') return int(value as number);
  const { buffer } = (type === 'F' ? Float32Array : Float64Array).of(value as number);
  return [0x41 + rankOf(type), ...new Uint8Array(buffer)];
}

function longLeb128(value: bigint): Code {
  const low = Number(value & 0x7fn);
  return value >= -64n && value < 64n ? [low] : [low | 0x80, longLeb128(value >> 7n)];
}

/** `type` may also be the letter of a narrow element. */
export function load(type: Type, offset: number, address: Code = int(0)): Code {
  return [address, NARROW[type]?.[0] ?? 0x28 + rankOf(type), 0, leb128(offset)];
}

export function store(type: Type, offset: number, value: Code, address: Code = int(0)): Code {
  return [address, value, NARROW[type]?.[1] ?? 0x36 + rankOf(type), 0, leb128(offset)];
}

export function get(local: number): Code {
  return [Instruction.GET, leb128(local)];
}

export function set(local: number, value: Code): Code {
  return [value, Instruction.SET, leb128(local)];
}

/** For what seldom happens. */
export function when(condition: Code, then: Code): Code {
  return [condition, UNLIKELY, Instruction.IF, NO_RESULT, then, Instruction.END];
}
