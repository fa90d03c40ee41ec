import { type ClassFile, type MemberInfo, readCode } from '#jvm/classfile/class-file';
import { decode } from '#jvm/classfile/instructions';
import { Op, isInvoke } from '#jvm/classfile/opcodes';
import type { Size } from '#kernel';
import type { Suite } from '#suite/suite';
import type { Constants } from '../code';
import type { CodeText } from '../code-text';
import { ownClass, parsed, unlessBroken } from './own-classes';

const KEY_HANDLER = /^key(Pressed|Released|Repeated)$/;
/** The classes that are read: those that take keys, and those that draw. */
const TAKES_KEYS = /keyPressed|getGameAction/;
const DRAWS = /fillRect|setClip|createImage/;
/** In a large application only so many bytes of classes are read, which keeps the choice quick. */
const MOST_BYTES = 256 * 1024;
/** No screen has a shorter side. */
const LEAST_SIDE = 54;
/** What may lie between the two numbers of a pair, as in `this.width = 176; this.height = 208`. */
const IN_A_PAIR = new Set([Op.ALOAD, Op.ISTORE, Op.PUTFIELD, Op.PUTSTATIC]);
const PAIR_BYTES = 7;
const USES_KEY_CODE = new Set([Op.IF_ICMPEQ, Op.IF_ICMPNE, Op.PUTFIELD, Op.PUTSTATIC]);

/**
 * False if a method surely has no negative key code, no two large numbers in a row and no rectangle at the origin.
 * Few have, and a search of the bytes is much quicker than decoding them.
 */
function mayTell(bytes: Uint8Array): boolean {
  const ZERO = Op.ICONST_M1 + 1;
  let lastLarge = -Infinity;
  for (let at = 0; at < bytes.length - 2; at++) {
    const byte: Op = bytes[at];
    if (byte === Op.BIPUSH || byte === Op.SIPUSH) {
      if (bytes[at - 1] === ZERO && bytes[at - 2] === ZERO) return true;
      const isNegative = byte === Op.BIPUSH ? bytes[at + 1] >= 0xc0 : bytes[at + 1] === 0xff;
      if (isNegative && USES_KEY_CODE.has(bytes[at + (byte === Op.BIPUSH ? 2 : 3)])) return true;
      if (byte === Op.BIPUSH || bytes[at + 1] > 3) continue;
      if (at - lastLarge <= PAIR_BYTES) return true;
      lastLarge = at;
    } else if (byte === Op.TABLESWITCH || byte === Op.LOOKUPSWITCH) {
      // The least key follows the padding, the default target and, in a lookup, the count.
      if (bytes[((at + 4) & ~3) + (byte === Op.TABLESWITCH ? 4 : 8)] === 0xff) return true;
    }
  }
  return false;
}

class Reader implements Constants {
  readonly keyCodes: Set<number>[] = [];
  readonly rectangles: Size[] = [];
  readonly pairs: Size[] = [];
  /** The classes to which a key handler may hand its key. */
  readonly delegates = new Set<string>();

  read({ pool }: ClassFile, { name, body }: MemberInfo): void {
    if (body === null) return;
    const { bytes } = readCode(body, pool);
    const isHandler = KEY_HANDLER.test(name);
    if (!isHandler && !mayTell(bytes)) return;
    const instructions = decode(bytes);
    const codes = new Set<number>();
    // Small positive numbers are everywhere, so they count only if it is the key that they are compared with.
    let isOfKey = false;
    let run: number[] = [];
    let side = 0;
    for (let at = instructions[0]; at !== undefined; at = instructions[at.next]) {
      const { opcode, operand: value, cases } = at;
      if (opcode === Op.SIPUSH) {
        run.push(value);
        if (side >= LEAST_SIDE && value >= LEAST_SIDE) this.pairs.push({ width: side, height: value });
        side = value;
        continue;
      }
      if (side !== 0 && !IN_A_PAIR.has(opcode)) side = 0;
      if (cases !== null) {
        for (const [key, target] of cases) if (target !== at.operand && (key < 0 || isOfKey)) codes.add(key);
      } else if (isHandler && isInvoke(opcode)) {
        this.delegates.add(pool.method(at.operand).owner);
      }
      if (run.length > 0) {
        this.#endRun(run, opcode, isOfKey, codes);
        run = [];
      }
      isOfKey = isHandler && opcode === Op.ILOAD && at.operand === 1;
    }
    if (codes.size > 1) this.keyCodes.push(codes);
  }

  /** Takes the numbers that were pushed one after another, and the instruction that uses them. */
  #endRun(run: number[], opcode: Op, isOfKey: boolean, codes: Set<number>): void {
    const last = run.at(-1)!;
    const isCompared = opcode === Op.IF_ICMPEQ || opcode === Op.IF_ICMPNE;
    // Games also keep their handset's codes in fields.
    const isStored = opcode === Op.PUTSTATIC || opcode === Op.PUTFIELD;
    if (last < 0 ? isCompared || (isStored && last < -1) : isCompared && isOfKey) codes.add(last);
    const [x, y, width, height] = run.slice(-4);
    if (x === 0 && y === 0 && height >= LEAST_SIDE) this.rectangles.push({ width, height });
  }
}

export function constantsOf(suite: Suite, { files }: CodeText): Constants {
  const reader = new Reader();
  const done = new Set<ClassFile>();
  const read = (file: ClassFile | undefined): void => {
    if (file === undefined || done.has(file)) return;
    done.add(file);
    for (const method of file.methods) unlessBroken(() => reader.read(file, method));
  };
  let room = MOST_BYTES;
  for (const pattern of [TAKES_KEYS, DRAWS]) {
    for (const { bytes, text } of files) {
      if (room < 0 || !pattern.test(text)) continue;
      room -= bytes.length;
      read(parsed(bytes));
    }
    for (const name of reader.delegates) read(ownClass(suite, name));
  }
  return reader;
}
