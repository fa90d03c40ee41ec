import { ClassFormatError } from '#api/java/lang/exceptions';
import { ByteReader } from './byte-reader';
import type { ConstantPool } from './constant-pool';
import { checkFieldDescriptor, descriptorOf } from './descriptors';
import { Op, isConditional, isLoad, isStore } from './opcodes';

/** The element types of `newarray`, from 4 on. */
const PRIMITIVES = 'ZCFDBSIJ';

/**
 * One instruction, with its short and wide forms folded into one. Every int constant is a `SIPUSH`, every
 * other numeric one an `LCONST_0`, `FCONST_0` or `DCONST_0`, and every load from the pool an `LDC`.
 */
export class Instruction {
  opcode: Op = Op.NOP;
  /** A constant, a local variable, an index into the pool, an array's type or the offset of a target. */
  operand = 0;
  /** The amount of `iinc`, or the dimensions of a new array. */
  count = 0;
  /** A switch's targets by key. Its `operand` is the default target. */
  cases: ReadonlyMap<number, number> | null = null;
  /** The offset of the instruction that follows. */
  next = 0;

  constructor(readonly offset: number) {}

  /** The offsets to which it may jump, without the next instruction's. */
  get targets(): number[] {
    if (this.cases !== null) return [this.operand, ...this.cases.values()];
    const jumps = isConditional(this.opcode) || this.opcode === Op.GOTO || this.opcode === Op.JSR;
    return jumps ? [this.operand] : [];
  }
}

/**
 * A method's instructions by offset. Decoding ends at an unknown opcode or a truncated instruction, which
 * is a fault only if control reaches it.
 */
export function decode(bytes: Uint8Array): (Instruction | undefined)[] {
  // oxlint-disable-next-line unicorn/no-new-array -- the argument is the length
  const instructions = new Array<Instruction | undefined>(bytes.length).fill(undefined);
  const reader = new ByteReader(bytes);
  try {
    while (reader.at < bytes.length) {
      const instruction = new Instruction(reader.at);
      readInstruction(reader, instruction);
      instruction.next = reader.at;
      instructions[instruction.offset] = instruction;
      if (instruction.opcode > Op.JSR_W || instruction.opcode === Op.WIDE) break;
    }
  } catch (error) {
    if (!(error instanceof ClassFormatError)) throw error;
  }
  return instructions;
}

/** The descriptor of the array that an instruction makes. */
export function newArrayName(pool: ConstantPool, { opcode, operand }: Instruction): string {
  if (opcode === Op.NEWARRAY) return checkFieldDescriptor(`[${PRIMITIVES[operand - 4]}`);
  return checkFieldDescriptor((opcode === Op.ANEWARRAY ? '[' : '') + descriptorOf(pool.className(operand)));
}

function readInstruction(reader: ByteReader, instruction: Instruction): void {
  const opcode: Op = reader.u1();
  instruction.opcode = opcode;
  if (opcode >= Op.ILOAD_0 && opcode <= Op.ALOAD_3) {
    fold(instruction, Op.ILOAD + ((opcode - Op.ILOAD_0) >> 2), (opcode - Op.ILOAD_0) & 3);
  } else if (opcode >= Op.ISTORE_0 && opcode <= Op.ASTORE_3) {
    fold(instruction, Op.ISTORE + ((opcode - Op.ISTORE_0) >> 2), (opcode - Op.ISTORE_0) & 3);
  } else if (opcode >= Op.ICONST_M1 && opcode <= Op.LDC2_W) {
    readConstant(reader, instruction);
  } else if (opcode >= Op.GETSTATIC && opcode <= Op.NEW) {
    instruction.operand = reader.u2();
    if (opcode === Op.INVOKEINTERFACE || opcode === Op.INVOKEDYNAMIC) reader.skip(2);
  } else if (isConditional(opcode) || opcode === Op.GOTO || opcode === Op.JSR) {
    instruction.operand = instruction.offset + reader.s2();
  } else if (namesLocal(opcode)) {
    instruction.operand = reader.u1();
    if (opcode === Op.IINC) instruction.count = reader.s1();
  } else if (opcode >= Op.TABLESWITCH) {
    readOther(reader, instruction);
  }
}

function namesLocal(opcode: Op): boolean {
  return isLoad(opcode) || isStore(opcode) || opcode === Op.IINC || opcode === Op.RET;
}

function fold(instruction: Instruction, opcode: Op, operand: number): void {
  instruction.opcode = opcode;
  instruction.operand = operand;
}

function readConstant(reader: ByteReader, instruction: Instruction): void {
  const { opcode } = instruction;
  if (opcode <= Op.ICONST_5) fold(instruction, Op.SIPUSH, opcode - Op.ICONST_M1 - 1);
  else if (opcode <= Op.LCONST_1) fold(instruction, Op.LCONST_0, opcode - Op.LCONST_0);
  else if (opcode <= Op.FCONST_2) fold(instruction, Op.FCONST_0, opcode - Op.FCONST_0);
  else if (opcode <= Op.DCONST_1) fold(instruction, Op.DCONST_0, opcode - Op.DCONST_0);
  else if (opcode <= Op.SIPUSH)
    fold(instruction, Op.SIPUSH, opcode === Op.BIPUSH ? reader.s1() : reader.s2());
  else fold(instruction, Op.LDC, opcode === Op.LDC ? reader.u1() : reader.u2());
}

function readOther(reader: ByteReader, instruction: Instruction): void {
  switch (instruction.opcode) {
    case Op.TABLESWITCH:
    case Op.LOOKUPSWITCH:
      return readSwitch(reader, instruction);
    case Op.NEWARRAY:
    case Op.ANEWARRAY:
      instruction.operand = instruction.opcode === Op.NEWARRAY ? reader.u1() : reader.u2();
      instruction.count = 1;
      return;
    case Op.MULTIANEWARRAY:
      instruction.operand = reader.u2();
      instruction.count = reader.u1();
      return;
    case Op.CHECKCAST:
    case Op.INSTANCEOF:
      instruction.operand = reader.u2();
      return;
    case Op.GOTO_W:
      return fold(instruction, Op.GOTO, instruction.offset + reader.s4());
    case Op.JSR_W:
      return fold(instruction, Op.JSR, instruction.offset + reader.s4());
    case Op.WIDE: {
      const widened: Op = reader.u1();
      if (namesLocal(widened)) fold(instruction, widened, reader.u2());
      if (widened === Op.IINC) instruction.count = reader.s2();
    }
  }
}

function readSwitch(reader: ByteReader, instruction: Instruction): void {
  const { offset } = instruction;
  const cases = new Map<number, number>();
  reader.skip(-reader.at & 3);
  instruction.operand = offset + reader.s4();
  if (instruction.opcode === Op.TABLESWITCH) {
    for (let key = reader.s4(), last = reader.s4(); key <= last; key++) cases.set(key, offset + reader.s4());
  } else {
    for (let count = reader.s4(); count > 0; count--) cases.set(reader.s4(), offset + reader.s4());
  }
  instruction.opcode = Op.LOOKUPSWITCH;
  instruction.cases = cases;
}
