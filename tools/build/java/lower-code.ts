// Writes a method's code again from the verifier's blocks. So unreachable code goes, each caller gets its own
// copy of a subroutine, and the types for the stack map are at hand.
import { type Code, type LocalVariable, readLines, readLocalVariables } from '#jvm/classfile/class-file';
import type { ConstantPool, MemberReference } from '#jvm/classfile/constant-pool';
import { dotted, parseSignature } from '#jvm/classfile/descriptors';
import type { Instruction } from '#jvm/classfile/instructions';
import { Op, endsBlock, isConditional, isInvoke } from '#jvm/classfile/opcodes';
import { type Type, isReturnAddress, slotCount } from '#jvm/ir/types';
import type { BasicBlock } from '#jvm/ir/verifier';
import { Assembler, CodeTooLong } from './assembler';
import { type ClassWriter, table, u2, u4 } from './class-writer';
import { type StackMapEntry, writeStackMap } from './stack-map';
import { FOR_NAME, loweredMethod, loweredName } from './support';

const NAMES_CLASS = new Set([Op.NEW, Op.ANEWARRAY, Op.CHECKCAST, Op.INSTANCEOF, Op.MULTIANEWARRAY]);

export interface VerifiedCode {
  readonly code: Code;
  readonly pool: ConstantPool;
  readonly instructions: readonly (Instruction | undefined)[];
  readonly blocks: readonly BasicBlock[];
}

/** Where an instruction of the original now stands. */
interface Placed {
  readonly block: BasicBlock;
  readonly original: number;
  readonly start: number;
  readonly end: number;
}

/** The body of a Code attribute. */
export function lowerCode(verified: VerifiedCode, writer: ClassWriter, keepsVariables: boolean): Buffer {
  try {
    return new CodeWriter(verified, writer, false).write(keepsVariables);
  } catch (error) {
    if (!(error instanceof CodeTooLong)) throw error;
    return new CodeWriter(verified, writer, true).write(keepsVariables);
  }
}

/** The method's own blocks in their old order, and then each copy of a subroutine. */
function inOrder(blocks: readonly BasicBlock[]): BasicBlock[] {
  const callers = new Map(
    blocks.map((block) => [block, [...block.locals, ...block.stack].filter(isReturnAddress).join()]),
  );
  return blocks.toSorted((a, b) =>
    callers.get(a) === callers.get(b) ? a.start - b.start : callers.get(a)! < callers.get(b)! ? -1 : 1,
  );
}

class CodeWriter {
  readonly #out: Assembler<BasicBlock>;
  readonly #placed: Placed[] = [];
  readonly #entries = new Map<BasicBlock, StackMapEntry>();
  /** The type of each uninitialised object, under the offset at which its `new` now stands. */
  readonly #moved = new Map<Type, Type>();

  constructor(
    private readonly verified: VerifiedCode,
    private readonly writer: ClassWriter,
    isLong: boolean,
  ) {
    this.#out = new Assembler(isLong);
  }

  write(keepsVariables: boolean): Buffer {
    const { writer, verified } = this;
    const blocks = inOrder(verified.blocks);
    blocks.forEach((block, at) => this.#writeBlock(block, blocks[at + 1]));
    const bytes = this.#out.finish();
    const targets = new Set([
      ...this.#out.targets,
      ...blocks.flatMap(({ catches }) => catches.map(({ target }) => target)),
    ]);
    const entries = blocks.filter((block) => targets.has(block)).map((block) => this.#entries.get(block)!);
    const lines = readLines(verified.code, verified.pool);
    const variables = keepsVariables ? readLocalVariables(verified.code, verified.pool) : [];
    const attributes = [
      entries.length > 0 &&
        writer.attribute(
          'StackMap',
          writeStackMap(entries, (name) => this.#className(name)),
        ),
      lines.size > 0 && writer.attribute('LineNumberTable', this.#lines(lines)),
      variables.length > 0 && writer.attribute('LocalVariableTable', this.#variables(variables)),
    ];
    const { maxStack, maxLocals } = verified.code;
    return Buffer.concat([
      u2(maxStack, maxLocals),
      u4(bytes.length),
      bytes,
      this.#handlers(),
      table(attributes.filter((each) => each !== false)),
    ]);
  }

  #writeBlock(block: BasicBlock, next: BasicBlock | undefined): void {
    const out = this.#out;
    const moved = (types: readonly Type[]): Type[] => types.map((type) => this.#moved.get(type) ?? type);
    out.place(block);
    this.#entries.set(block, { offset: out.offset, locals: moved(block.locals), stack: moved(block.stack) });
    let last!: Instruction;
    for (let original = block.start; original < block.end; original = last.next) {
      const start = out.offset;
      this.#writeInstruction((last = this.verified.instructions[original]!), block);
      this.#placed.push({ block, original, start, end: out.offset });
    }
    const after = isConditional(last.opcode)
      ? block.successors[1]
      : endsBlock(last.opcode)
        ? next
        : block.successors[0];
    if (after !== next) out.jump(Op.GOTO, after!);
  }

  #writeInstruction(instruction: Instruction, { successors }: BasicBlock): void {
    const { opcode, operand, offset, count, cases } = instruction;
    const [out, { pool }] = [this.#out, this.verified];
    if (opcode === Op.NEW) this.#moved.set(`U${offset}`, `U${out.offset}`);
    if (opcode === Op.JSR) out.write(Op.ACONST_NULL);
    if (opcode === Op.JSR || opcode === Op.RET) {
      out.jump(Op.GOTO, successors[0]);
    } else if (opcode === Op.GOTO || isConditional(opcode)) {
      out.jump(opcode, successors[0]);
    } else if (cases !== null) {
      const blockAt = new Map(successors.map((block) => [block.start, block]));
      out.switch(new Map([...cases].map(([key, target]) => [key, blockAt.get(target)!])), successors[0]);
    } else if (opcode === Op.LDC) {
      this.#writeConstant(operand);
    } else if (isInvoke(opcode)) {
      this.#writeCall(opcode, loweredMethod(pool.method(operand)));
    } else if (opcode >= Op.GETSTATIC && opcode <= Op.PUTFIELD) {
      const { owner, name, descriptor } = pool.field(operand);
      out.indexed(
        opcode,
        this.writer.reference('field', { owner, name, descriptor: loweredName(descriptor) }),
      );
    } else if (NAMES_CLASS.has(opcode)) {
      out.indexed(opcode, this.#className(pool.className(operand)));
      if (opcode === Op.MULTIANEWARRAY) out.write(count);
    } else {
      out.plain(instruction);
    }
  }

  #writeConstant(index: number): void {
    const constant = this.verified.pool.constant(index);
    if (constant.kind !== 'class')
      return this.#out.indexed(
        slotCount(constant.kind) === 2 ? Op.LDC2_W : Op.LDC,
        this.writer.constant(constant),
      );
    this.#out.indexed(
      Op.LDC,
      this.writer.constant({ kind: 'string', text: dotted(loweredName(constant.text)) }),
    );
    this.#writeCall(Op.INVOKESTATIC, FOR_NAME);
  }

  #writeCall(opcode: Op, method: MemberReference): void {
    const isOnInterface = opcode === Op.INVOKEINTERFACE;
    this.#out.indexed(opcode, this.writer.reference(isOnInterface ? 'interfaceMethod' : 'method', method));
    if (isOnInterface)
      this.#out.write(
        parseSignature(method.descriptor).parameters.reduce((sum, type) => sum + slotCount(type), 1),
        0,
      );
  }

  #className(name: string): number {
    return this.writer.className(loweredName(name));
  }

  /** The unbroken stretches of new code that came from a range of the old, and that agree in `keyOf`. */
  #stretches<Key>(
    from: number,
    to: number,
    keyOf: (block: BasicBlock) => Key,
  ): { start: number; end: number; key: Key }[] {
    const stretches: { start: number; end: number; key: Key }[] = [];
    for (const { block, original, start, end } of this.#placed) {
      if (original < from || original >= to) continue;
      const [last, key] = [stretches.at(-1), keyOf(block)];
      if (last?.end === start && last.key === key) last.end = end;
      else stretches.push({ start, end, key });
    }
    return stretches;
  }

  #handlers(): Buffer {
    const rows = this.verified.code.handlers.flatMap(({ start, end, target, type }) =>
      this.#stretches(
        start,
        end,
        ({ catches }) => catches.find((each) => each.target.start === target)!.target,
      ).map((stretch) =>
        u2(
          stretch.start,
          stretch.end,
          this.#out.offsetOf(stretch.key),
          type === null ? 0 : this.#className(type),
        ),
      ),
    );
    return table(rows);
  }

  #lines(lines: ReadonlyMap<number, number>): Buffer {
    const { bytes } = this.verified.code;
    let line = 0;
    const lineAt = Array.from(bytes, (_, offset) => (line = lines.get(offset) ?? line));
    const starts = this.#placed.filter(
      ({ original }, at) =>
        lines.has(original) || lineAt[original] !== lineAt[this.#placed[at - 1]?.original],
    );
    return table(starts.map(({ original, start }) => u2(start, lineAt[original])));
  }

  #variables(variables: readonly LocalVariable[]): Buffer {
    const { writer } = this;
    const rows = variables.flatMap(({ start, length, name, descriptor, slot }) =>
      this.#stretches(start, start + length, () => null).map((stretch) =>
        u2(
          stretch.start,
          stretch.end - stretch.start,
          writer.text(name),
          writer.text(loweredName(descriptor)),
          slot,
        ),
      ),
    );
    return table(rows);
  }
}
