/** The instructions of JVMS 6.5. Of a run of short forms, such as `iload_0` to `aload_3`, only the ends are named. */
export enum Op {
  NOP = 0,
  ACONST_NULL = 1,
  ICONST_M1 = 2,
  ICONST_5 = 8,
  LCONST_0 = 9,
  LCONST_1 = 10,
  FCONST_0 = 11,
  FCONST_2 = 13,
  DCONST_0 = 14,
  DCONST_1 = 15,
  BIPUSH = 16,
  SIPUSH = 17,
  LDC = 18,
  LDC_W = 19,
  LDC2_W = 20,
  ILOAD = 21,
  LLOAD = 22,
  FLOAD = 23,
  DLOAD = 24,
  ALOAD = 25,
  ILOAD_0 = 26,
  ALOAD_3 = 45,
  IALOAD = 46,
  LALOAD = 47,
  FALOAD = 48,
  DALOAD = 49,
  AALOAD = 50,
  BALOAD = 51,
  CALOAD = 52,
  SALOAD = 53,
  ISTORE = 54,
  LSTORE = 55,
  FSTORE = 56,
  DSTORE = 57,
  ASTORE = 58,
  ISTORE_0 = 59,
  ASTORE_3 = 78,
  IASTORE = 79,
  LASTORE = 80,
  FASTORE = 81,
  DASTORE = 82,
  AASTORE = 83,
  BASTORE = 84,
  CASTORE = 85,
  SASTORE = 86,
  POP = 87,
  POP2 = 88,
  DUP = 89,
  DUP_X1 = 90,
  DUP_X2 = 91,
  DUP2 = 92,
  DUP2_X1 = 93,
  DUP2_X2 = 94,
  SWAP = 95,
  IADD = 96,
  LADD = 97,
  FADD = 98,
  DADD = 99,
  ISUB = 100,
  LSUB = 101,
  FSUB = 102,
  DSUB = 103,
  IMUL = 104,
  LMUL = 105,
  FMUL = 106,
  DMUL = 107,
  IDIV = 108,
  LDIV = 109,
  FDIV = 110,
  DDIV = 111,
  IREM = 112,
  LREM = 113,
  FREM = 114,
  DREM = 115,
  INEG = 116,
  LNEG = 117,
  FNEG = 118,
  DNEG = 119,
  ISHL = 120,
  LSHL = 121,
  ISHR = 122,
  LSHR = 123,
  IUSHR = 124,
  LUSHR = 125,
  IAND = 126,
  LAND = 127,
  IOR = 128,
  LOR = 129,
  IXOR = 130,
  LXOR = 131,
  IINC = 132,
  I2L = 133,
  I2F = 134,
  I2D = 135,
  L2I = 136,
  L2F = 137,
  L2D = 138,
  F2I = 139,
  F2L = 140,
  F2D = 141,
  D2I = 142,
  D2L = 143,
  D2F = 144,
  I2B = 145,
  I2C = 146,
  I2S = 147,
  LCMP = 148,
  FCMPL = 149,
  FCMPG = 150,
  DCMPL = 151,
  DCMPG = 152,
  IFEQ = 153,
  IFNE = 154,
  IFLT = 155,
  IFGE = 156,
  IFGT = 157,
  IFLE = 158,
  IF_ICMPEQ = 159,
  IF_ICMPNE = 160,
  IF_ICMPLT = 161,
  IF_ICMPGE = 162,
  IF_ICMPGT = 163,
  IF_ICMPLE = 164,
  IF_ACMPEQ = 165,
  IF_ACMPNE = 166,
  GOTO = 167,
  JSR = 168,
  RET = 169,
  TABLESWITCH = 170,
  LOOKUPSWITCH = 171,
  IRETURN = 172,
  LRETURN = 173,
  FRETURN = 174,
  DRETURN = 175,
  ARETURN = 176,
  RETURN = 177,
  GETSTATIC = 178,
  PUTSTATIC = 179,
  GETFIELD = 180,
  PUTFIELD = 181,
  INVOKEVIRTUAL = 182,
  INVOKESPECIAL = 183,
  INVOKESTATIC = 184,
  INVOKEINTERFACE = 185,
  INVOKEDYNAMIC = 186,
  NEW = 187,
  NEWARRAY = 188,
  ANEWARRAY = 189,
  ARRAYLENGTH = 190,
  ATHROW = 191,
  CHECKCAST = 192,
  INSTANCEOF = 193,
  MONITORENTER = 194,
  MONITOREXIT = 195,
  WIDE = 196,
  MULTIANEWARRAY = 197,
  IFNULL = 198,
  IFNONNULL = 199,
  GOTO_W = 200,
  JSR_W = 201,
}

/** The binary operators that Java and JavaScript write alike. */
export const SYMBOLS: Readonly<Record<string, string>> = {
  add: '+',
  sub: '-',
  mul: '*',
  div: '/',
  rem: '%',
  shl: '<<',
  shr: '>>',
  ushr: '>>>',
  and: '&',
  or: '|',
  xor: '^',
};

export type Operator =
  | 'add'
  | 'sub'
  | 'mul'
  | 'div'
  | 'rem'
  | 'neg'
  | 'shl'
  | 'shr'
  | 'ushr'
  | 'and'
  | 'or'
  | 'xor'
  | 'convert'
  | 'toByte'
  | 'toChar'
  | 'toShort'
  /** These give -1, 0 or 1. Where a value is NaN, the first gives -1 and the second 1. */
  | 'compare'
  | 'compareHigh';

/** An instruction that computes a number from numbers. Each type is a descriptor of one letter. */
export interface Operation {
  readonly operator: Operator;
  readonly operands: string;
  readonly result: string;
}

export type Condition = 'eq' | 'ne' | 'lt' | 'ge' | 'gt' | 'le';

/** The conditions of `ifeq` to `ifle`, and again of `if_icmpeq` to `if_acmpne`. */
export const CONDITIONS: readonly Condition[] = ['eq', 'ne', 'lt', 'ge', 'gt', 'le'];
/** The types of `iload` to `aload`, and of the stores and returns. `L` is any reference. */
export const VALUE_TYPES = 'IJFDL';
/** The element types of `iaload` to `saload`, and of the stores. `baload` also serves booleans. */
export const ELEMENT_TYPES = 'IJFDLBCS';

/** For `dup` to `dup2_x2`: how many slots are copied, and beneath how many the copy goes. */
export const DUPLICATIONS: readonly (readonly [copied: number, depth: number])[] = [
  [1, 1],
  [1, 2],
  [1, 3],
  [2, 2],
  [2, 3],
  [2, 4],
];

function operations(): (Operation | undefined)[] {
  const table = Array.from<Operation | undefined>({ length: 256 });
  const add = (first: number, operator: Operator, signatures: string): void =>
    signatures.split(' ').forEach((signature, index) => {
      table[first + index] = { operator, operands: signature.slice(0, -1), result: signature.at(-1)! };
    });
  add(Op.IADD, 'add', 'III JJJ FFF DDD');
  add(Op.ISUB, 'sub', 'III JJJ FFF DDD');
  add(Op.IMUL, 'mul', 'III JJJ FFF DDD');
  add(Op.IDIV, 'div', 'III JJJ FFF DDD');
  add(Op.IREM, 'rem', 'III JJJ FFF DDD');
  add(Op.INEG, 'neg', 'II JJ FF DD');
  add(Op.ISHL, 'shl', 'III JIJ');
  add(Op.ISHR, 'shr', 'III JIJ');
  add(Op.IUSHR, 'ushr', 'III JIJ');
  add(Op.IAND, 'and', 'III JJJ');
  add(Op.IOR, 'or', 'III JJJ');
  add(Op.IXOR, 'xor', 'III JJJ');
  add(Op.I2L, 'convert', 'IJ IF ID JI JF JD FI FJ FD DI DJ DF');
  add(Op.I2B, 'toByte', 'II');
  add(Op.I2C, 'toChar', 'II');
  add(Op.I2S, 'toShort', 'II');
  add(Op.LCMP, 'compare', 'JJI FFI');
  add(Op.FCMPG, 'compareHigh', 'FFI');
  add(Op.DCMPL, 'compare', 'DDI');
  add(Op.DCMPG, 'compareHigh', 'DDI');
  return table;
}

/** By opcode. */
export const OPERATIONS: readonly (Operation | undefined)[] = operations();

export function isConditional(opcode: Op): boolean {
  return (opcode >= Op.IFEQ && opcode <= Op.IF_ACMPNE) || opcode === Op.IFNULL || opcode === Op.IFNONNULL;
}

export function isInvoke(opcode: Op): boolean {
  return opcode >= Op.INVOKEVIRTUAL && opcode <= Op.INVOKEINTERFACE;
}

export function isLoad(opcode: Op): boolean {
  return opcode >= Op.ILOAD && opcode <= Op.ALOAD;
}

export function isStore(opcode: Op): boolean {
  return opcode >= Op.ISTORE && opcode <= Op.ASTORE;
}

/** Whether the instruction jumps, returns or throws, or may jump. */
export function endsBlock(opcode: Op): boolean {
  return (opcode >= Op.IFEQ && opcode <= Op.RETURN) || opcode === Op.ATHROW || isConditional(opcode);
}
