import { ByteReader } from '../classes/byte-reader';
import type { Code } from '../classes/class-file';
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

/** Marks the offsets at which instructions start, and among them those at which blocks do. */
export function findLeaders(code: Code): {
  marks: Uint8Array;
  hasSubroutines: boolean;
  storesFirst: boolean;
} {
  const marks = new Uint8Array(code.bytes.length + 1);
  const reader = new ByteReader(code.bytes);
  const leaders = code.handlers.flatMap(({ start, end, target }) => [start, end, target]);
  let hasSubroutines = false;
  let storesFirst = false;
  while (reader.at < code.bytes.length) {
    const offset = reader.at;
    const opcode = reader.u1();
    marks[offset] = INSTRUCTION;
    verify(opcode < LENGTHS.length, `there is no instruction ${opcode}`);
    hasSubroutines ||= opcode === JSR || opcode === JSR_W;
    storesFirst ||=
      opcode === ASTORE_0 || opcode === WIDE || (opcode === ASTORE && code.bytes[reader.at] === 0);
    if ((opcode >= 153 && opcode <= JSR) || opcode === 198 || opcode === 199)
      leaders.push(offset + reader.s2());
    else if (opcode >= 200) leaders.push(offset + reader.s4());
    else if (opcode === WIDE) reader.skip(reader.u1() === IINC ? 4 : 2);
    else if (LENGTHS[opcode] !== '0') reader.skip(Number(LENGTHS[opcode]) - 1);
    else {
      const { fallback, cases } = readSwitch(reader, offset);
      leaders.push(fallback);
      for (const [, target] of cases) leaders.push(target);
    }
  }
  for (const offset of leaders) if (marks[offset] === INSTRUCTION) marks[offset] = LEADER;
  return { marks, hasSubroutines, storesFirst };
}
