import type { Instruction } from '#jvm/classfile/instructions';
import { Op, isLoad, isStore } from '#jvm/classfile/opcodes';

/** Thrown for code that a class file cannot hold. */
export class CodeTooLong extends Error {}

const MAX_CODE_BYTES = 0xffff;

const fits = (value: number, bits: number): boolean => (value << (32 - bits)) >> (32 - bits) === value;

/** Writes a method's instructions, each in its shortest form. A `Label` is whatever stands for a place in them. */
export class Assembler<Label> {
  readonly #bytes: number[] = [];
  readonly #places = new Map<Label, number>();
  readonly #jumps: { from: number; at: number; size: 2 | 4; label: Label }[] = [];

  /** With `isLong`, every `goto` can reach anywhere. */
  constructor(private readonly isLong: boolean) {}

  get offset(): number {
    return this.#bytes.length;
  }

  /** The labels to which something jumps. */
  get targets(): Label[] {
    return this.#jumps.map(({ label }) => label);
  }

  place(label: Label): void {
    this.#places.set(label, this.offset);
  }

  offsetOf(label: Label): number {
    return this.#places.get(label)!;
  }

  write(...bytes: number[]): void {
    this.#bytes.push(...bytes);
  }

  /** An instruction with an index into the constant pool. */
  indexed(opcode: Op, index: number): void {
    if (opcode === Op.LDC && index < 256) this.write(opcode, index);
    else this.write(opcode === Op.LDC ? Op.LDC_W : opcode, index >> 8, index);
  }

  jump(opcode: Op, label: Label): void {
    const [from, isWide] = [this.offset, opcode === Op.GOTO && this.isLong];
    this.write(isWide ? Op.GOTO_W : opcode);
    this.#refer(from, label, isWide ? 4 : 2);
  }

  switch(cases: ReadonlyMap<number, Label>, otherwise: Label): void {
    const from = this.offset;
    const keys = [...cases.keys()].sort((a, b) => a - b);
    const [least, most] = [keys[0], keys.at(-1)!];
    const isTable = keys.length > 0 && most - least < 2 * keys.length;
    this.write(isTable ? Op.TABLESWITCH : Op.LOOKUPSWITCH);
    while (this.offset % 4 !== 0) this.write(0);
    this.#refer(from, otherwise, 4);
    for (const value of isTable ? [least, most] : [keys.length]) this.#int(value);
    for (const key of isTable ? Array.from({ length: most - least + 1 }, (_, at) => least + at) : keys) {
      if (!isTable) this.#int(key);
      this.#refer(from, cases.get(key) ?? otherwise, 4);
    }
  }

  /** An instruction that names neither a place nor an entry of the pool. */
  plain({ opcode, operand, count }: Instruction): void {
    if (opcode === Op.SIPUSH) this.#push(operand);
    else if (opcode === Op.LCONST_0 || opcode === Op.FCONST_0 || opcode === Op.DCONST_0)
      this.write(opcode + operand);
    else if (isLoad(opcode)) this.#local(opcode, Op.ILOAD_0 + 4 * (opcode - Op.ILOAD), operand);
    else if (isStore(opcode)) this.#local(opcode, Op.ISTORE_0 + 4 * (opcode - Op.ISTORE), operand);
    else if (opcode === Op.NEWARRAY) this.write(opcode, operand);
    else if (opcode !== Op.IINC) this.write(opcode);
    else if (operand < 256 && fits(count, 8)) this.write(opcode, operand, count);
    else this.write(Op.WIDE, opcode, operand >> 8, operand, count >> 8, count);
  }

  finish(): Buffer {
    const bytes = Buffer.from(this.#bytes);
    if (bytes.length > MAX_CODE_BYTES) throw new CodeTooLong();
    for (const { from, at, size, label } of this.#jumps) {
      const distance = this.offsetOf(label) - from;
      if (!fits(distance, size * 8)) throw new CodeTooLong();
      bytes.writeIntBE(distance, at, size);
    }
    return bytes;
  }

  #push(value: number): void {
    if (value >= -1 && value <= 5) this.write(Op.ICONST_M1 + 1 + value);
    else if (fits(value, 8)) this.write(Op.BIPUSH, value);
    else this.write(Op.SIPUSH, value >> 8, value);
  }

  #local(opcode: Op, firstShortForm: number, index: number): void {
    if (index < 4) this.write(firstShortForm + index);
    else if (index < 256) this.write(opcode, index);
    else this.write(Op.WIDE, opcode, index >> 8, index);
  }

  #int(value: number): void {
    this.write(value >> 24, value >> 16, value >> 8, value);
  }

  #refer(from: number, label: Label, size: 2 | 4): void {
    this.#jumps.push({ from, at: this.offset, size, label });
    for (let index = 0; index < size; index++) this.write(0);
  }
}
