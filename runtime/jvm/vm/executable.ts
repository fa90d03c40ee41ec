import { AbstractMethodError, UnsatisfiedLinkError } from '#api/java/lang/exceptions';
import { type Account, meter } from '#kernel';
import type { FrameStatus } from '../ir/graph';
import { MethodBody, bodyOf } from '../ir/method-body';
import { frameWords } from '../ir/timing';
import { holdsReference } from '../ir/types';
import { type LinkFailure, copyOf } from '../link/class-loader';
import type { JavaMethod } from '../link/members';
import type { CallLink } from '../link/resolution';
import type { BaselineUnit } from './baseline';
import { CallSite, valueSlotsOf } from './call-site';
import type { Callable, CompiledUnit, Run } from './contracts';
import { interpret } from './interpreter';
import type { Machine } from './machine';
import { StackFrame } from './stack-frame';
import { Tier } from './tier';
import { raise, save } from './unwinding';

/** What one call in the interpreter takes on the host's stack. */
export const INTERPRETER_WORDS = 120;
/** Code whose assumptions have failed this often is compiled again, with what has been seen since. */
const MAX_TRAPS = 24;
/** What it costs to enter and leave a method in the interpreter, and a loop's code, in cycles of the interpreter. */
const CALL_CYCLES = 15;
const LOOP_ENTRY_CYCLES = 30;
/** Code that the compiler has refused is offered again when it is this many times as hot, and this much hotter. */
const RETRY_FACTOR = 4;
const RETRY_CYCLES = 100_000;

/** What copying for WebAssembly has cost since the header of a loop was last passed. Compiling that loop may save it. */
let copyingCycles = 0;

/** Runs a method of the JAR: in the interpreter at first, as baseline code once it is warm, and optimised once it is hot. */
export class Executable implements Callable {
  run: Run;
  readonly tier = new Tier();
  /** Where the profiler, if there is one, counts its calls and cycles. */
  account: Account | null = null;
  /** What the interpreter keeps for the instruction at each offset. */
  sites: unknown[] = [];
  /** How many different blocks have run. */
  blocksRun = 0;
  readonly #interpreted: Run = (room, ...values) => this.callSlowly(room, values);
  #baseline: BaselineUnit | null = null;
  /** How many different blocks had run when that was made, and how many the interpreter has had to run since. */
  #blocksCompiled = 0;
  #blocksInterpreted = 0;
  #hotCycles = Infinity;
  /** The method's heat when it last began, or came to the header of a loop. */
  #heatAtLastLoop = 0;
  #body: MethodBody | LinkFailure | undefined;
  #emptySlots: unknown[] = [];
  #valueSlots: readonly number[] = [];
  #loops: Map<number, Tier> | undefined;
  #references: Map<number, number[]> | undefined;

  constructor(
    readonly machine: Machine,
    readonly method: JavaMethod,
  ) {
    this.run = this.#interpreted;
  }

  /** The verified code, or the reason why the method cannot run. */
  get body(): MethodBody | LinkFailure {
    return (this.#body ??= this.#load());
  }

  call(room: number, values: unknown[]): unknown {
    if (this.run === this.#interpreted) return this.callSlowly(room, values);
    // Spreading takes longer than a getter runs.
    if (values.length === 1) return this.run(room, values[0]);
    return values.length === 2 ? this.run(room, values[0], values[1]) : this.run(room, ...values);
  }

  /** Starts the method in the interpreter, unless it has just become hot. */
  callSlowly(room: number, values: unknown[]): unknown {
    const { body } = this;
    if (!(body instanceof MethodBody)) return raise(copyOf(body));
    const unit = this.#unitOf(this.tier, null);
    if (unit !== null) return unit.run(room, ...values);
    const frame = this.frameFor(values);
    this.tier.heat += CALL_CYCLES;
    room -= Math.max(INTERPRETER_WORDS, frameWords(body));
    return room < 0 ? save(frame) : interpret(frame, room);
  }

  /** Counts a call. */
  noteEntry(): void {
    (this.#body as MethodBody).feedback.entries++;
    this.#heatAtLastLoop = this.tier.heat;
    if (this.account !== null) this.account.calls++;
  }

  /** Whether baseline code, which would leave so much `room`, may start the method by itself. */
  enters(room: number): boolean {
    const { tier } = this;
    tier.heat += CALL_CYCLES;
    if (room < 0 || meter.fuel < 0 || this.method.isSynchronized || this.#isHot(tier)) return false;
    this.noteEntry();
    return true;
  }

  /** Whether baseline code, which has run so many more cycles, must leave the header of a loop to the interpreter. */
  pauses(loop: Tier, cycles: number): boolean {
    this.spend(cycles);
    this.#warm(loop);
    return meter.fuel < 0 || this.#isHot(loop);
  }

  /** The baseline code that has the block at an offset, if the method is warm. */
  baselineAt(offset: number): BaselineUnit | null {
    if (this.#baseline?.labels[offset]) return this.#baseline;
    const { blocksRun } = this;
    const { compiler } = this.machine;
    if (blocksRun === this.#blocksCompiled || ++this.#blocksInterpreted <= compiler.warmBlocks(blocksRun))
      return null;
    this.#blocksCompiled = blocksRun;
    this.#blocksInterpreted = 0;
    this.#baseline = compiler.compileBaseline(this);
    this.#chooseRun();
    return this.baselineAt(offset);
  }

  callSiteAt(offset: number, link: CallLink): CallSite {
    const receivers = link.receiver && (this.#body as MethodBody).feedback.receiversAt(offset);
    return (this.sites[offset] ??= new CallSite(
      this.machine,
      link,
      this.method.owner,
      receivers,
    )) as CallSite;
  }

  /** A frame that has yet to enter the method, which must have a body. */
  frameFor(values: readonly unknown[]): StackFrame {
    const frame = this.frameAt(0, 'entering', (this.body as MethodBody).hiddenSlot + 1);
    for (let index = 0; index < values.length; index++) frame.slots[this.#valueSlots[index]] = values[index];
    return frame;
  }

  /** A frame whose slots are still to be filled. */
  frameAt(offset: number, status: FrameStatus, top: number): StackFrame {
    const body = this.body as MethodBody;
    return new StackFrame(this, body, offset, status, this.#emptySlots.slice(), top);
  }

  /** Charges cycles that the interpreter or baseline code has run. */
  spend(cycles: number): void {
    meter.fuel -= cycles;
    this.tier.heat += cycles;
    if (this.account !== null) this.account.cycles += cycles;
  }

  tierOf(loop: number | null): Tier {
    if (loop === null) return this.tier;
    let tier = (this.#loops ??= new Map()).get(loop);
    if (tier === undefined) this.#loops.set(loop, (tier = new Tier()));
    return tier;
  }

  /** The code of the loop at an offset, if it is hot. */
  compiledLoop(offset: number): CompiledUnit | null {
    const tier = this.tierOf(offset);
    this.#warm(tier);
    if (tier.unit !== null) this.tier.heat += LOOP_ENTRY_CYCLES;
    if (tier.unit !== null && tier.credits > 0) this.#credit(tier, offset);
    return this.#unitOf(tier, offset);
  }

  /** Notes that compiled code has met what it assumed would not happen. */
  trapped(tier: Tier, unit: CompiledUnit): void {
    if (tier.unit !== unit || ++tier.traps < MAX_TRAPS << tier.failures) return;
    tier.failures++;
    this.#drop(tier);
  }

  /** Notes what a run of WebAssembly has saved and what its copies have cost, in cycles of baseline code. */
  ranOnCopy(tier: Tier, saved: number, copying: number): void {
    tier.gain += saved - copying;
    (this.#body as MethodBody).feedback.gain += saved - copying;
    copyingCycles += copying;
  }

  /** Notes that copying objects for the code of the method, or of a loop, costs more than it gains. */
  avoidCopying(loop: number | null): void {
    const tier = this.tierOf(loop);
    tier.mayCopy = false;
    this.#drop(tier);
  }

  discard(): void {
    this.#baseline = null;
    this.#blocksCompiled = 0;
    for (const tier of [this.tier, ...(this.#loops?.values() ?? [])]) this.#drop(tier);
  }

  /** The local variables that hold references before an instruction. */
  referencesAt(offset: number): readonly number[] {
    let slots = (this.#references ??= new Map()).get(offset);
    if (slots === undefined) {
      const copies = (this.body as MethodBody).localsAt(offset);
      slots = [...copies[0].keys()].filter((slot) => copies.every((types) => holdsReference(types[slot])));
      this.#references.set(offset, slots);
    }
    return slots;
  }

  /** Compiled code counts nothing, so the loop would otherwise seem ever rarer beside the code round it. */
  #credit(tier: Tier, offset: number): void {
    const body = this.body as MethodBody;
    tier.credits--;
    for (const [start, count] of (tier.usualCounts ??= body.usualCountsOf(offset)))
      body.feedback.counts[start] += count;
  }

  #drop(tier: Tier): void {
    tier.unit = null;
    if (tier.gain !== 0) (this.#body as MethodBody).feedback.gain -= tier.gain;
    tier.heat = tier.traps = tier.gain = 0;
    this.#chooseRun();
  }

  #chooseRun(): void {
    this.run = this.tier.unit?.run ?? this.#baseline?.run ?? this.#interpreted;
  }

  /** Gives a loop the cycles that were spent on the way to its header. */
  #warm(loop: Tier): void {
    loop.heat += Math.max(0, this.tier.heat - this.#heatAtLastLoop) + copyingCycles;
    copyingCycles = 0;
    this.#heatAtLastLoop = this.tier.heat;
  }

  #isHot({ heat, retryHeat }: Tier): boolean {
    return heat >= this.#hotCycles && heat >= retryHeat;
  }

  #unitOf(tier: Tier, loop: number | null): CompiledUnit | null {
    if (tier.unit !== null || !this.#isHot(tier)) return tier.unit;
    tier.unit = this.machine.compiler.optimise(this, loop);
    if (tier.unit === null) tier.retryHeat = tier.heat * RETRY_FACTOR + RETRY_CYCLES;
    this.#chooseRun();
    return tier.unit;
  }

  #load(): MethodBody | LinkFailure {
    const { method } = this;
    if (method.body === null) {
      return method.isAbstract
        ? new AbstractMethodError(method.qualifiedName + method.descriptor)
        : new UnsatisfiedLinkError(`${method.qualifiedName} is native, which a midlet's method cannot be`);
    }
    const body = bodyOf(method);
    if (!(body instanceof MethodBody)) return body;
    this.account = this.machine.phone.cpu.profiler?.method(method.qualifiedName) ?? null;
    this.sites = body.instructions.map(() => null);
    for (let slot = body.hiddenSlot + body.code.maxStack; slot >= 0; slot--) this.#emptySlots.push(null);
    this.#valueSlots = valueSlotsOf(method);
    this.#hotCycles = this.machine.compiler.hotCycles(body.code.bytes.length);
    return body;
  }
}
