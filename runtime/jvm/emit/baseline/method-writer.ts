// The baseline compiler: one pass over a method's blocks, with a template for each instruction and no analysis.
import type { Instruction } from '../../classfile/instructions';
import { CONDITIONS, Op, VALUE_TYPES, endsBlock } from '../../classfile/opcodes';
import { Mark, type MethodBody } from '../../ir/method-body';
import { frameWords } from '../../ir/timing';
import { slotCount } from '../../ir/types';
import type { BasicBlock } from '../../ir/verifier';
import { BaselineUnit } from '../../vm/baseline';
import { valueSlotsOf } from '../../vm/call-site';
import type { Executable } from '../../vm/executable';
import { RELATIONS } from '../arithmetic';
import { HOST_FRAME_WORDS } from '../control-flow';
import { FrameWriter } from './frame-writer';
import { writeInstruction } from './instructions';

/** Every call sets up a variable for each slot, and every exit passes them all. */
const MAX_SLOTS = 500;

/** Compiles the blocks that have run, or else all of them. Gives null if the method's frame is too large. */
export function emitBaseline(code: Executable, skipsUnrun: boolean): BaselineUnit | null {
  const body = code.body as MethodBody;
  if (body.hiddenSlot + body.code.maxStack > MAX_SLOTS) return null;
  body.feedback.isCompiled = true;
  return new MethodWriter(code, body, skipsUnrun).write();
}

/** The blocks are the cases of one `switch` on the variable `p`, in the order of their offsets. */
class MethodWriter {
  readonly #unit: BaselineUnit;
  readonly #frame: FrameWriter;
  readonly #blocks: BasicBlock[];

  constructor(
    private readonly code: Executable,
    private readonly body: MethodBody,
    skipsUnrun: boolean,
  ) {
    const { marks, feedback } = body;
    this.#unit = new BaselineUnit(code, marks.length);
    this.#frame = new FrameWriter(code, body, this.#unit);
    // The copies of a subroutine have their own types, and a frame does not say in which of them it is.
    this.#blocks = body.blocks
      .filter(({ start }) => !skipsUnrun || feedback.counts[start] > 0)
      .sort((a, b) => a.start - b.start)
      .filter(({ start }, at, all) => start !== all[at - 1]?.start && start !== all[at + 1]?.start);
    // The label before that of a safepoint leads to its test.
    let label = 0;
    for (const { start } of this.#blocks)
      this.#unit.labels[start] = label += marks[start] & Mark.SAFEPOINT ? 2 : 1;
  }

  write(): BaselineUnit {
    const frame = this.#frame;
    const unit = this.#unit;
    const { method, blocks, hiddenSlot } = this.body;
    frame.text = `case 0:${this.#jumpTo(blocks[0], this.#blocks[0])}`;
    this.#blocks.forEach((block, index) => this.#writeBlock(block, this.#blocks[index + 1]));
    const slots = frame.variables.map(({ text }) => text);
    const parameters = valueSlotsOf(method).map((slot) => slots[slot]);
    unit.words = Math.max(
      frameWords(this.body),
      HOST_FRAME_WORDS + 2 * slots.length + frame.temporaries.size,
    );
    const variables = [...slots.filter((slot) => !parameters.includes(slot)), ...frame.temporaries];
    const resume = `U.slots=null;p=U.label;${slots.map((slot, index) => `${slot}=a[${index}];`).join('')}`;
    const enter = `if(!K.enters(d-${unit.words}))return K.callSlowly(d,[${parameters.join()}]);${method.makesObject ? `${slots[hiddenSlot]}=v0;` : ''}`;
    const start = `var a=U.slots,C=${frame.name(this.body.feedback.counts)},p=0,c=0,${variables.join()};if(a===null){${enter}}else{${resume}}d-=${unit.words};`;
    // `optimiseLate` knows the function by its name.
    const run = `function baseline(${['d', ...parameters].join()}){${start}X:try{for(;;)switch(p){${frame.text}}}catch(z){e=z}return U.leave(k,c,d,a!==null,e,${slots.join()})}`;
    unit.run = frame.scope.evaluate(run, `baseline-${method.owner.number}`);
    return unit;
  }

  #writeBlock(block: BasicBlock, next: BasicBlock | undefined): void {
    const frame = this.#frame;
    const { marks } = this.body;
    const { start, stack } = block;
    const label = this.#unit.labels[start];
    const instructions = this.body.instructionsOf(block);
    if (marks[start] & Mark.SAFEPOINT) {
      const exit = frame.exitAt(start, stack.length);
      const pauses = (): string => `r=K.pauses(${frame.name(this.code.tierOf(start))},c);c=0;if(r)`;
      frame.text += `case ${label - 1}:${marks[start] & Mark.LOOP ? pauses() : ''}${exit}`;
    }
    frame.text += `case ${label}:C[${start}]++;c+=${instructions.length};`;
    frame.begin(start, stack.length, instructions.length);
    frame.types = this.body.typesAtStartOf(block);
    for (const at of instructions) {
      frame.at = at;
      if (marks[at.offset] & (Mark.PROBE | Mark.OBSERVED))
        frame.leaveIf(`${frame.name(marks)}[${at.offset}]&${Mark.PROBE | Mark.OBSERVED}`);
      if (endsBlock(at.opcode)) return this.#writeEnd(block, at, next);
      if (!writeInstruction(frame, at)) return this.#leave();
      frame.types.step(at);
      if (at.next === block.end) frame.settleResult();
      frame.ahead--;
    }
    frame.text += this.#jumpTo(block.successors[0], next);
  }

  #leave(): void {
    this.#frame.mayLeave();
    this.#frame.text += 'break X;';
  }

  /** A statement that passes control to a block. The code of `next` follows. */
  #jumpTo({ start, stack }: BasicBlock, next?: BasicBlock): string {
    const label = this.#unit.labels[start];
    if (label === 0) return this.#frame.exitAt(start, stack.length);
    if (start === next?.start) return '';
    return `{p=${this.body.marks[start] & Mark.SAFEPOINT ? label - 1 : label};continue}`;
  }

  #writeEnd({ successors }: BasicBlock, at: Instruction, next: BasicBlock | undefined): void {
    const frame = this.#frame;
    const { opcode } = at;
    if (opcode >= Op.IRETURN && opcode <= Op.RETURN) return this.#writeReturn(opcode);
    if (opcode === Op.ATHROW || opcode === Op.JSR || opcode === Op.RET) return this.#leave();
    const count = opcode === Op.GOTO ? 0 : opcode >= Op.IF_ICMPEQ && opcode <= Op.IF_ACMPNE ? 2 : 1;
    frame.settle(count);
    const [a, b = opcode >= Op.IFNULL ? 'null' : '0'] = frame.popMany(count);
    // The interpreter repeats a branch that goes to a target which the observer has yet to see it take.
    const untaken = this.body.untaken?.get(at.offset);
    if (untaken?.size) frame.mayLeave();
    const follow = (target: BasicBlock, following?: BasicBlock): string =>
      (untaken?.has(target.start) ? `if(${frame.name(untaken)}.has(${target.start}))break X;` : '') +
      this.#jumpTo(target, following);
    if (opcode === Op.LOOKUPSWITCH) {
      const cases = new Map(successors.map(({ start }) => [start, '']));
      for (const [key, target] of at.cases!) cases.set(target, `${cases.get(target)}case ${key}:`);
      const arms = successors.slice(1).map((target) => cases.get(target.start)! + follow(target));
      frame.text += `switch(${a}){${arms.join('')}}${follow(successors[0], next)}`;
    } else if (opcode === Op.GOTO) {
      frame.text += follow(successors[0], next);
    } else {
      const condition =
        CONDITIONS[(opcode - (opcode >= Op.IFNULL ? Op.IFNULL : Op.IFEQ)) % CONDITIONS.length];
      frame.text += `if(${a}${RELATIONS[condition]}${b}){${follow(successors[0])}}${follow(successors[1], next)}`;
    }
  }

  #writeReturn(opcode: Op): void {
    const frame = this.#frame;
    const { method, hiddenSlot } = this.body;
    const count = opcode === Op.RETURN ? 0 : slotCount(VALUE_TYPES[opcode - Op.IRETURN]);
    frame.settle(count);
    const [value = method.makesObject ? `v${hiddenSlot}` : 'void 0', high] = frame.popMany(count);
    frame.text += `x=${value};${opcode === Op.LRETURN ? `T.high=${high};` : ''}`;
    if (method.isSynchronized)
      frame.leaveIf(`!${frame.name(frame.machine.monitors)}.tryExit(v${hiddenSlot})`);
    frame.text += 'K.spend(c);return x;';
  }
}
