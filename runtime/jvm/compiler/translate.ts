import { ClassFormatError, VerifyError } from '#api/java/lang/exceptions';
import { ByteReader } from '../classfile/byte-reader';
import { type Code, SYNCHRONIZED, readCode } from '../classfile/class-file';
import { isLinkFailure } from '../link/class-loader';
import { JavaClass } from '../link/java-class';
import type { JavaMethod } from '../link/members';
import { MAX_DEPTH } from '../vm/unwinding';
import { BlockWriter, variablesIn } from './block-writer';
import { Block, type Catch, type Point } from './blocks';
import { MAX_LOCAL_CONSTANTS } from './constants';
import { writeInstruction } from './instructions';
import { type Layout, layOut } from './layout';
import { INSTRUCTION, findLeaders } from './leaders';
import { Scope } from './scope';
import { type Slot, UNUSABLE, mergeSlots, slotsOf, verify } from './slots';
import { Subroutines } from './subroutines';

/** Slots visited while translating one method. One with 4,000 branches needs a third of it. */
const MAX_WORK = 40_000_000;
/** A method that can cost more than this looks at the clock, however simple it is. */
const MAX_LEAF_CYCLES = 20_000;
/** What a frame takes on the host's stack beside its variables, in words. */
const FRAME_OVERHEAD = 12;

/** The slot of `this` in a constructor whose object the API has yet to make. */
export const UNMADE_THIS = 'Uthis';

/** Enters a method at a point, with what its thread waited for or, if that `failed`, with the exception. */
export type Resumer = (point: number, saved: unknown[], value: unknown, failed: boolean) => unknown;

/**
 * A method's blocks, verified and turned into statements. A block is written again whenever the types
 * with which it is entered widen. A subroutine gets a copy of its blocks for each caller.
 */
export class Translation {
  readonly scope = new Scope();
  readonly declared = new Set<string>();
  /** Variables that every frame saves: the depth, and the lock or the constructed object. */
  readonly extras = ['d'];
  readonly parameters: readonly string[];
  readonly code: Code;
  readonly isSynchronized: boolean;
  /** Whether this is a constructor that gets its object from the API's, and returns it. */
  readonly makesObject: boolean;
  /** Whether the first local variable holds `this` throughout. */
  readonly hasThis: boolean;

  readonly layout: Layout;
  /** For a leaf, which never blocks and needs no depth, the most cycles that it costs. Otherwise null. */
  readonly leafCycles: number | null;
  /** The points by id, once the method is compiled. */
  readonly points = new Map<number, Point>();
  /** The version that enters at a point. It is compiled when a frame is first resumed. */
  resume: Resumer | null = null;

  readonly #blocks = new Map<number | string, Block>();
  readonly #dirty = new Set<Block>();
  readonly #marks: Uint8Array;
  readonly #subroutines: Subroutines | null;
  #lines: Uint16Array | null = null;
  #ids = 0;
  #work = 0;

  constructor(readonly method: JavaMethod) {
    this.code = readCode(method.body!, method.owner.file!.pool);
    const { marks, hasSubroutines, storesFirst } = findLeaders(this.code);
    this.#marks = marks;
    this.#subroutines = hasSubroutines ? new Subroutines(this.code, (work) => this.#spend(work)) : null;
    this.hasThis = !method.isStatic && !storesFirst && (method.name !== '<init>' || method.owner.isPlain);
    this.makesObject = method.name === '<init>' && !method.owner.isPlain;
    this.isSynchronized = (method.flags & SYNCHRONIZED) !== 0 && !method.name.startsWith('<');

    if (this.makesObject) this.extras.push('self');
    if (this.isSynchronized) this.extras.push('lock');

    const locals = method.signature.parameters.flatMap(slotsOf);
    if (!method.isStatic) locals.unshift(this.makesObject ? UNMADE_THIS : 'L');
    verify(locals.length <= this.code.maxLocals, 'its arguments do not fit its local variables');
    this.parameters = variablesIn(locals, 'local');
    while (locals.length < this.code.maxLocals) locals.push(UNUSABLE);

    const first = this.reach(0, locals, [], new Set());
    for (const block of this.#dirty) {
      this.#dirty.delete(block);
      this.#write(block);
    }
    const blocks = [...this.#blocks.values()];
    this.layout = layOut(this.#writePrologue(locals, first, blocks), blocks);
    this.leafCycles = leafCyclesOf(this.layout);
  }

  nextId(): number {
    this.#spend(this.code.maxLocals * 20);
    return ++this.#ids;
  }

  /** The block at an offset, widened so that it can be entered with these types. */
  reach(
    offset: number,
    given: readonly Slot[],
    stack: readonly Slot[],
    initialised: ReadonlySet<JavaClass>,
  ): Block {
    verify(this.#marks[offset] > 0, 'control passes to a place where no instruction starts');
    const locals = this.#subroutines?.prune(offset, given, stack) ?? given;
    this.#spend(locals.length + stack.length + initialised.size);
    const addresses = this.#subroutines && [...locals, ...stack].map((slot) => (slot[0] === 'R' ? slot : ''));
    const key = addresses ? `${offset} ${addresses.join()}`.replace(/,+$/, '') : offset;
    let block = this.#blocks.get(key);
    if (block === undefined) {
      this.#spend(1000);
      this.#blocks.set(
        key,
        (block = new Block(this.nextId(), offset, [...locals], [...stack], new Set(initialised))),
      );
      this.#dirty.add(block);
      return block;
    }
    verify(block.stack.length === stack.length, 'the stack has two heights at one place');
    if (widen(block.locals, locals)) this.#dirty.add(block);
    if (widen(block.stack, stack)) this.#dirty.add(block);
    for (const type of block.initialised) {
      if (!initialised.has(type) && block.initialised.delete(type)) this.#dirty.add(block);
    }
    verify(!block.stack.includes(UNUSABLE), 'the stack holds two types at one place');
    return block;
  }

  /** Lets the handlers that cover a block be entered with these local variables. */
  reachHandlers(block: Block, locals: readonly Slot[]): Catch[] {
    const catches: Catch[] = [];
    this.#spend(this.code.handlers.length);
    for (const { start, end, target, type: name } of this.code.handlers) {
      if (block.start < start || block.start >= end) continue;
      const type = name === null ? null : this.method.owner.machine.loader.tryLoad(name);
      if (type === null || type instanceof JavaClass)
        catches.push({ type, target: this.reach(target, locals, ['L'], block.initialised) });
    }
    return catches;
  }

  #spend(work: number): void {
    verify((this.#work += work) < MAX_WORK, 'it is too complex to compile');
  }

  #write(block: Block): void {
    const reader = new ByteReader(this.code.bytes);
    const writer = new BlockWriter(this, block, reader);
    const lines = this.#linesByOffset();
    reader.at = block.start;
    block.catches = this.reachHandlers(block, block.locals);
    writer.line = block.line = lines?.[block.start] ?? 0;
    for (;;) {
      const offset = (writer.offset = reader.at);
      if (lines !== null) writer.setLine(lines[offset]);
      writer.release();
      block.cycles++;
      try {
        writeInstruction(writer, reader.u1());
        verify(writer.stack.length <= this.code.maxStack, 'the stack overflows');
        this.#spend(writer.stack.length + 10);
        // A store may change which subroutine's copy the handlers belong to.
        const split = this.#subroutines && addressesDiffer(writer.locals, block.locals);
        if (!writer.ended && (split || this.#marks[reader.at] !== INSTRUCTION)) writer.jump(reader.at);
      } catch (error) {
        if (!(error instanceof VerifyError)) throw error;
        throw new VerifyError(`at byte ${offset}, ${error.message}`);
      }
      if (writer.ended) return;
    }
  }

  #linesByOffset(): Uint16Array | null {
    if (this.#lines !== null || this.code.lines.size === 0) return this.#lines;
    const lines = (this.#lines = new Uint16Array(this.code.bytes.length));
    for (const [offset, line] of this.code.lines) lines[offset] = line;
    for (let offset = 1; offset < lines.length; offset++) lines[offset] ||= lines[offset - 1];
    return lines;
  }

  #writePrologue(locals: Slot[], first: Block, blocks: readonly Block[]): Block {
    const { method } = this;
    const block = new Block(this.nextId(), -1, locals, [], new Set());
    const writer = new BlockWriter(this, block, new ByteReader(this.code.bytes));
    writer.line = block.line = first.line;
    if (blocks.some((each) => each.goesDeeper)) {
      const loops = blocks.some(({ start, successors }) => successors.some((next) => next.start <= start));
      const variables = this.declared.size + (loops ? Math.min(MAX_LOCAL_CONSTANTS, this.scope.size) : 0);
      // The last term is the arguments of the longest call, which is the one that saves a frame.
      const words = FRAME_OVERHEAD + variables + (this.code.maxLocals + this.code.maxStack);
      writer.emit(`if((d+=${words})>${MAX_DEPTH})$overflow();`);
      writer.mayBlock('$meter.fuel<0&&$endSlice()');
    }
    if (this.isSynchronized) {
      writer.emit(`lock=${method.isStatic ? this.scope.name(writer.machine.mirrorOf(method.owner)) : 'a0'};`);
      writer.mayBlock(`$blocks(${this.scope.name(writer.machine.monitors)}.enter(lock))`);
    }
    writer.end({ kind: 'jump', target: first });
    return block;
  }
}

/** A method's translation. It throws a ClassFormatError or a VerifyError that names the method. */
export function translationOf(method: JavaMethod): Translation {
  if (method.translation instanceof Translation) return method.translation;
  method.translation = 'busy';
  try {
    return (method.translation = new Translation(method));
  } catch (error) {
    method.translation = null;
    if (!isLinkFailure(error)) throw error;
    const Failure = error instanceof VerifyError ? VerifyError : ClassFormatError;
    throw new Failure(`${method.owner.name}.class is damaged: in ${method.name}, ${error.message}`);
  }
}

function addressesDiffer(now: readonly Slot[], before: readonly Slot[]): boolean {
  return now.some((slot, index) => slot !== before[index] && (slot[0] === 'R' || before[index][0] === 'R'));
}

function widen(slots: Slot[], others: readonly Slot[]): boolean {
  let changed = false;
  for (let index = 0; index < slots.length; index++) {
    if (slots[index] === others[index]) continue;
    const merged = mergeSlots(slots[index], others[index]);
    changed ||= merged !== slots[index];
    slots[index] = merged;
  }
  return changed;
}

function leafCyclesOf({ order, checked }: Layout): number | null {
  if (checked.size > 0 || order.some((block) => block.parts.length > 1)) return null;
  const cycles = order.reduce((sum, block) => sum + block.cycles + block.extraCycles, 0);
  return cycles > MAX_LEAF_CYCLES ? null : cycles;
}
