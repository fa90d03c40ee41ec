import type { ByteReader } from '../classfile/byte-reader';
import type { ConstantPool } from '../classfile/constant-pool';
import type { JavaClass } from '../link/java-class';
import type { JavaMethod } from '../link/members';
import type { Machine } from '../vm/machine';
import type { Block, Exit, Point } from './blocks';
import { Operands } from './operands';
import type { Scope } from './scope';
import { type Slot, UNUSABLE, mergeSlots, variableOf, verify } from './slots';
import type { Translation } from './translate';

/** The test after a call. The comparison spares the engine its general test of truth. */
export const UNWINDING = '$thread.unwinding===true';

/** The comment that starts each generated line. Stack traces read the Java line from it. */
export function lineMark(line: number): string {
  return `\n/*${line}*/`;
}

export function variablesIn(slots: readonly Slot[], place: 'local' | 'stack'): string[] {
  return slots.flatMap((slot, index) => variableOf(slot, index, place) ?? []);
}

/** The statement that leaves a method at a point, saving its frame. */
export function leaveAt(point: Point, translation: Translation): string {
  return `return $save(${translation.scope.name(translation)},${point.id},${point.variables.join()});`;
}

/** Turns one block's instructions into statements. The instructions' own code drives it. */
export class BlockWriter extends Operands {
  readonly method: JavaMethod;
  readonly machine: Machine;
  readonly pool: ConstantPool;
  readonly scope: Scope;
  readonly locals: Slot[];
  readonly initialised: Set<JavaClass>;
  /** The offset of the present instruction. */
  offset = 0;
  line = 0;
  ended = false;

  constructor(
    readonly translation: Translation,
    readonly block: Block,
    readonly reader: ByteReader,
  ) {
    super(translation.declared);
    this.method = translation.method;
    this.machine = this.method.owner.machine;
    this.pool = this.method.owner.file!.pool;
    this.scope = translation.scope;
    this.locals = [...block.locals];
    this.initialised = new Set(block.initialised);
    block.parts = [];
    block.cycles = block.extraCycles = 0;
    block.stack.forEach((slot, index) => this.push(slot, variableOf(slot, index, 'stack') ?? '0'));
  }

  setLine(line: number): void {
    if (line !== this.line) this.emit(lineMark((this.line = line)));
  }

  load(index: number, wanted: Slot): void {
    const slot = this.locals[index] ?? UNUSABLE;
    const fits = mergeSlots(slot, wanted) === wanted || (wanted === 'L' && slot[0] === 'U');
    verify(fits, `local variable ${index} is unset or has the wrong type`);
    this.push(slot, variableOf(slot, index, 'local') ?? '0');
  }

  store(index: number, slot: Slot, code: string): void {
    verify(index < this.locals.length, `there is no local variable ${index}`);
    const variable = variableOf(slot, index, 'local');
    if (variable !== null) this.assign(variable, code);
    if (this.locals[index] === slot) return;
    this.locals[index] = slot;
    this.translation.reachHandlers(this.block, this.locals);
  }

  /** Leaves the method if `blocked` holds. It goes on from here, with what it waited for in `result`. */
  mayBlock(blocked: string, result: string | null = null): void {
    const { translation } = this;
    const variables = new Set([
      ...variablesIn(this.locals, 'local'),
      ...this.mentioned(),
      ...translation.extras,
    ]);
    const point = { id: translation.nextId(), line: this.line, variables: [...variables], result };
    this.block.parts.push(`${this.text}if(${blocked})${leaveAt(point, translation)}`, point);
    this.block.callsOut = true;
    this.text = '';
  }

  /** Pops `count` operands for a branch, after moving those beneath into the variables that blocks share. */
  popForBranch(count: number): void {
    const { stack } = this;
    for (let index = 0; index < stack.length - count; index++) {
      const { slot, code } = stack[index];
      const variable = variableOf(slot, index, 'stack');
      if (variable === null) continue;
      stack[index] = { slot, code: '0', temporaries: 0 };
      this.assign(variable, code);
      stack[index] = { slot, code: variable, temporaries: 0 };
    }
  }

  /** The block at an offset, as it is entered from here. */
  target(offset: number): Block {
    const stack = this.stack.map(({ slot }) => slot);
    return this.translation.reach(offset, this.locals, stack, this.initialised);
  }

  jump(offset: number): void {
    this.popForBranch(0);
    this.end({ kind: 'jump', target: this.target(offset) });
  }

  /** Ends the block with a statement that throws, or that returns `values`. */
  leave(code: string, values?: readonly string[]): void {
    this.end({ kind: 'leave', code, values });
  }

  /** Ends the block with an error that is thrown only if this instruction is reached. */
  fail(error: Error): void {
    this.leave(`throw $again(${this.scope.name(error)});`);
  }

  end(exit: Exit): void {
    this.block.parts.push(this.text);
    this.block.exit = exit;
    this.ended = true;
  }
}
