import { ByteReader } from '../classfile/byte-reader';
import type { Code } from '../classfile/class-file';
import { verify } from './slots';

/** The length of each instruction, by opcode. 0 marks those whose length varies. */
const LENGTHS =
  '1111111111111111232332222211111111111111111111111111112222211111111111111111111111111111111111111111' +
  '111111111111111111111111111111113111111111111111111113333333333333333200111111333333355323113311043355';

const ASTORE = 58;
const ASTORE_0 = 75;
const TABLESWITCH = 170;
const WIDE = 196;
const IINC = 132;
const JSR = 168;
const JSR_W = 201;

const NOWHERE: readonly number[] = [];

export const INSTRUCTION = 1;
const LEADER = 2;

export interface SwitchTable {
  readonly fallback: number;
  /** Each key with the offset of its target. */
  readonly cases: readonly (readonly [number, number])[];
}

/** Reads the rest of the switch instruction at `offset`. */
export function readSwitch(reader: ByteReader, offset: number): SwitchTable {
  reader.skip(-reader.at & 3);
  const fallback = offset + reader.s4();
  const cases: [number, number][] = [];
  if (reader.bytes[offset] === TABLESWITCH) {
    for (let key = reader.s4(), last = reader.s4(); key <= last; key++)
      cases.push([key, offset + reader.s4()]);
  } else {
    for (let count = reader.s4(); count > 0; count--) cases.push([reader.s4(), offset + reader.s4()]);
  }
  return { fallback, cases };
}

/** Calls `visit` for each instruction, with the offsets to which it jumps and that of the next. */
export function scan(
  code: Code,
  visit: (offset: number, targets: readonly number[], next: number) => void,
): void {
  const reader = new ByteReader(code.bytes);
  while (reader.at < code.bytes.length) {
    const offset = reader.at;
    const opcode = reader.u1();
    let targets = NOWHERE;
    if (opcode >= LENGTHS.length) verify(false, `there is no instruction ${opcode}`);
    if ((opcode >= 153 && opcode <= JSR) || opcode === 198 || opcode === 199)
      targets = [offset + reader.s2()];
    else if (opcode >= 200) targets = [offset + reader.s4()];
    else if (opcode === WIDE) reader.skip(reader.u1() === IINC ? 4 : 2);
    else if (LENGTHS[opcode] !== '0') reader.skip(Number(LENGTHS[opcode]) - 1);
    else {
      const { fallback, cases } = readSwitch(reader, offset);
      targets = [fallback, ...cases.map(([, target]) => target)];
    }
    visit(offset, targets, reader.at);
  }
}

/** The local variable that the instruction at an offset stores an object in, or -1. */
export function storedVariable({ bytes }: Code, offset: number): number {
  const short = bytes[offset] - ASTORE_0;
  return short >= 0 && short <= 3 ? short : operandVariable(bytes, offset, ASTORE);
}

/** The local variable of the instruction at an offset, if it is `opcode` or its wide form. Otherwise -1. */
export function operandVariable(bytes: Uint8Array, offset: number, opcode: number): number {
  if (bytes[offset] === opcode) return bytes[offset + 1];
  return bytes[offset] === WIDE && bytes[offset + 1] === opcode
    ? (bytes[offset + 2] << 8) | bytes[offset + 3]
    : -1;
}

function isSubroutineCall(opcode: number): boolean {
  return opcode === JSR || opcode === JSR_W;
}

/** Marks the offsets at which instructions start, and among them those at which blocks do. */
export function findLeaders(code: Code): {
  marks: Uint8Array;
  hasSubroutines: boolean;
  storesFirst: boolean;
} {
  const marks = new Uint8Array(code.bytes.length + 1);
  const leaders = code.handlers.flatMap(({ start, end, target }) => [start, end, target]);
  let hasSubroutines = false;
  let storesFirst = false;
  scan(code, (offset, targets) => {
    marks[offset] = INSTRUCTION;
    hasSubroutines ||= isSubroutineCall(code.bytes[offset]);
    storesFirst ||= storedVariable(code, offset) === 0;
    for (let index = 0; index < targets.length; index++) leaders.push(targets[index]);
  });
  for (const offset of leaders) if (marks[offset] === INSTRUCTION) marks[offset] = LEADER;
  return { marks, hasSubroutines, storesFirst };
}
