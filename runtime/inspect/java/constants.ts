import { type ClassFile, type MemberInfo, STATIC, readCode } from '#jvm/classfile/class-file';
import { type Instruction, decode } from '#jvm/classfile/instructions';
import { Op, isInvoke } from '#jvm/classfile/opcodes';
import type { Size } from '#kernel';
import type { Suite } from '#suite/suite';
import type { Constants, KeyCodes } from '../code';
import type { CodeText } from '../code-text';
import { ownClass, parsed, unlessBroken } from './own-classes';

const KEY_HANDLER = /^key(Pressed|Released|Repeated)$/;
/** The classes that are read: those that take keys, and those that draw. */
const TAKES_KEYS = /keyPressed|getGameAction/;
const DRAWS = /fillRect|setClip|createImage/;
/** In a large application only so many bytes of classes are read, which keeps the choice quick. */
const MOST_BYTES = 256 * 1024;
/** A key is followed into no more methods than this, which bounds the depth of the calls too. */
const MOST_HANDLERS = 64;
/** No screen has a shorter side. */
const LEAST_SIDE = 54;
/** What may lie between the two numbers of a pair, as in `this.width = 176; this.height = 208`, and its most bytes. */
const IN_A_PAIR = new Set([Op.ALOAD, Op.ISTORE, Op.PUTFIELD, Op.PUTSTATIC]);
const PAIR_BYTES = 7;

const isComparison = (opcode: Op): boolean => opcode === Op.IF_ICMPEQ || opcode === Op.IF_ICMPNE;
const isFieldStore = (opcode: Op): boolean => opcode === Op.PUTFIELD || opcode === Op.PUTSTATIC;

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
      if (at >= 2 && bytes[at - 1] === ZERO && bytes[at - 2] === ZERO) return true;
      const isNegative = byte === Op.BIPUSH ? bytes[at + 1] >= 0xc0 : bytes[at + 1] === 0xff;
      const next: Op = bytes[at + (byte === Op.BIPUSH ? 2 : 3)];
      if (isNegative && (isComparison(next) || isFieldStore(next))) return true;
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
  readonly keyCodes: KeyCodes[] = [];
  readonly rectangles: Size[] = [];
  readonly pairs: Size[] = [];
  readonly #handlers = new Set<MemberInfo>();

  constructor(private readonly suite: Suite) {}

  read(file: ClassFile, method: MemberInfo, isHandler = KEY_HANDLER.test(method.name)): void {
    if (method.body === null || this.#handlers.has(method)) return;
    const { bytes } = readCode(method.body, file.pool);
    if (isHandler) this.#handlers.add(method);
    else if (!mayTell(bytes)) return;
    const instructions = decode(bytes).filter((each) => each !== undefined);
    this.#readSizes(instructions);
    this.#readKeys(file, instructions, isHandler ? (method.flags & STATIC ? 0 : 1) : -1);
  }

  #readSizes(instructions: readonly Instruction[]): void {
    const numberAt = (at: number): number =>
      instructions[at]?.opcode === Op.SIPUSH ? instructions[at].operand : NaN;
    let width = 0;
    instructions.forEach(({ opcode, operand: height }, at) => {
      if (opcode !== Op.SIPUSH) return void (width = IN_A_PAIR.has(opcode) ? width : 0);
      if (width >= LEAST_SIDE && height >= LEAST_SIDE) {
        const isRectangle = numberAt(at - 3) === 0 && numberAt(at - 2) === 0;
        (isRectangle ? this.rectangles : this.pairs).push({ width, height });
      }
      width = height;
    });
  }

  /** `keyLocal` is the local variable that holds the key, in a method that is known to get one. */
  #readKeys({ pool }: ClassFile, instructions: readonly Instruction[], keyLocal: number): void {
    const isKey = (at: number): boolean =>
      instructions[at]?.opcode === Op.ILOAD && instructions[at].operand === keyLocal;
    const [compared, stored] = [new Set<number>(), new Set<number>()];
    let dropsSign = false;
    instructions.forEach(({ opcode, operand, cases }, at) => {
      // Small positive numbers are everywhere, so they count only if it is the key that they are compared with.
      for (const [code, target] of cases ?? []) {
        if (target !== operand && (code < 0 || isKey(at - 1))) compared.add(code);
      }
      const next = instructions[at + 1]?.opcode;
      if (opcode === Op.SIPUSH && isComparison(next) && (operand < 0 || isKey(at - 1))) compared.add(operand);
      if (opcode === Op.SIPUSH && isFieldStore(next) && operand < 0) stored.add(operand);
      if (!isKey(at - 1)) return;
      dropsSign ||= opcode === Op.INEG || (opcode === Op.SIPUSH && operand === -1 && next === Op.IMUL);
      if (!isInvoke(opcode)) return;
      const { owner, name, descriptor } = pool.method(operand);
      dropsSign ||= name === 'abs';
      const file = descriptor.startsWith('(I)') ? ownClass(this.suite, owner) : undefined;
      const delegate = file?.methods.find((each) => each.name === name && each.descriptor === descriptor);
      if (delegate !== undefined && this.#handlers.size < MOST_HANDLERS) this.read(file!, delegate, true);
    });
    if (dropsSign) for (const code of compared) if (code > 0) compared.add(-code);
    if (compared.size > 1)
      this.keyCodes.push({ codes: compared, use: keyLocal < 0 ? 'compared' : 'handled' });
    if (stored.size > 1) this.keyCodes.push({ codes: stored, use: 'stored' });
  }
}

export function constantsOf(suite: Suite, { files }: CodeText): Constants {
  const reader = new Reader(suite);
  const takingKeys = files.filter(({ text }) => TAKES_KEYS.test(text));
  let room = MOST_BYTES;
  for (const { bytes } of new Set([...takingKeys, ...files.filter(({ text }) => DRAWS.test(text))])) {
    const file = parsed(bytes);
    for (const method of file?.methods ?? []) unlessBroken(() => reader.read(file!, method));
    if ((room -= bytes.length) < 0) break;
  }
  return reader;
}
