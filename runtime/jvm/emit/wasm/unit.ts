// Runs a program as WebAssembly, on a copy of the objects that it can reach. It calls nothing that could see them meanwhile.
import { VerifyError } from '#api/java/lang/exceptions';
import { meter } from '#kernel';
import { type Code, leb128, list, moduleOf, nameOf, sized } from '#wasm/binary-format';
import type { MethodBody } from '../../ir/method-body';
import { valueSlotsOf } from '../../vm/call-site';
import type { CompiledUnit, Run } from '../../vm/contracts';
import type { Executable } from '../../vm/executable';
import { Exits } from '../../vm/exits';
import { endSlice, raise, thread } from '../../vm/unwinding';
import { WasmFunctionWriter } from './function-writer';
import { HeapCopy } from './heap-copy';
import { Instruction, get, load, store, valueTypeOf } from './instructions';
import { Address, type LinearMemory, PAGES, RECORD_HEADER_BYTES, SLOT_BYTES, linearMemory } from './memory';
import { MemoryPlan } from './memory-plan';
import type { Program } from './program';

/** In nanoseconds: what an entry and an exit cost, how much may be lost at first, and how much gain is remembered. */
const ENTRY_COST = 200;
const EXIT_COST = 300;
const FIRST_BALANCE = 1_000_000;
const MAX_BALANCE = 10_000_000;
/** What a cycle of baseline code takes, in nanoseconds. */
const CYCLE_COST = 4;
/** The room for objects that the code makes, and past that for those which it has claimed but not yet made. */
const NEW_BYTES = 1 << 20;
const SPARE_BYTES = 4 << 20;
const MAX_HEAP_ROOM = 1 << 30;
/** V8 cannot optimise a function that is running, so the code is left once after each of these numbers of time slices. */
const RESTARTS = [64, 256, 1024, 4096];

/** Gives null if the program or the host does not allow it. */
export function emitWasmUnit(program: Program, code: Executable, loop: number | null): CompiledUnit | null {
  const memory = linearMemory();
  const graphs = [...new Set([program.root, ...program.callees.values()])];
  const plan = new MemoryPlan(code.machine, graphs);
  if (memory === null || !plan.isWithinLimits) return null;
  const heap = new HeapCopy(plan, memory);
  heap.clear();
  // The imported function comes first.
  const numberOf = (callee: MethodBody): number => 1 + graphs.indexOf(program.callees.get(callee)!);
  const writers = graphs.map((graph, index) => {
    const exits = new Exits(code, code.tierOf(loop), index === 0 && loop !== null);
    return new WasmFunctionWriter(graph, index, exits, { plan, heap, numberOf });
  });
  const bodies = writers.map((writer) => writer.write());
  if (writers.some(({ isTooDeep }) => isTooDeep)) return null;
  const unit = new WasmUnit(code, loop, writers, bodies, heap, memory, program.gainPerCycle);
  for (const { exits } of writers) exits.unit = unit;
  return unit;
}

/** Its export takes the room, and calls the first function with the arguments in the memory's slots. */
function moduleWith(writers: readonly WasmFunctionWriter[], bodies: readonly Code[]): WebAssembly.Module {
  const [{ parameters, result }] = writers;
  const args = parameters.map(({ type }, index) => load(type, Address.SLOTS + SLOT_BYTES * index));
  const call = [get(0), args, Instruction.CALL, 1];
  const entry = sized([
    list([]),
    result === 'V' ? call : store(result, Address.SLOTS, call),
    Instruction.END,
  ]);
  const int = list([valueTypeOf('I')]);
  const bytes = moduleOf({
    type: [[0x60, list([]), int], ...writers.map(({ signature }) => signature), [0x60, int, list([])]],
    import: [
      [nameOf('vm'), nameOf('endSlice'), 0x00, 0],
      [nameOf('vm'), nameOf('memory'), 0x02, 0x01, leb128(PAGES), leb128(PAGES)],
    ],
    function: [...bodies, entry].map((_, index) => leb128(1 + index)),
    export: [[nameOf('run'), 0x00, leb128(1 + bodies.length)]],
    branchHints: writers.map(({ hints }, index) => [leb128(1 + index), list(hints)]),
    code: [...bodies, entry],
  });
  return new WebAssembly.Module(bytes);
}

/** A function that was left early. */
interface ExitRecord {
  readonly exits: Exits;
  readonly index: number;
  readonly room: number;
  readonly values: unknown[];
}

class WasmUnit implements CompiledUnit {
  readonly run: Run;
  readonly words: number;
  readonly #entry: (room: number) => void;
  /** Where each parameter lies among a method's values, or in a loop's slots. */
  readonly #places: readonly number[];
  /** What it has gained over JavaScript, by estimate, in nanoseconds. */
  #balance = FIRST_BALANCE;
  /** What this run has gained so far, without its costs. */
  #saved = 0;
  #slices = 0;

  constructor(
    private readonly code: Executable,
    private readonly loop: number | null,
    private readonly writers: readonly WasmFunctionWriter[],
    bodies: readonly Code[],
    private readonly heap: HeapCopy,
    private readonly memory: LinearMemory,
    private readonly gainPerCycle: number,
  ) {
    const vm = { endSlice: () => this.#endSlice(), memory: memory.memory };
    this.#entry = new WebAssembly.Instance(moduleWith(writers, bodies), { vm }).exports.run as () => void;
    this.words = writers[0].words;
    const slots = writers[0].parameters.map(({ data }) => data as number);
    this.#places = loop === null ? slots.map((slot) => valueSlotsOf(code.method).indexOf(slot)) : slots;
    this.run = (room, ...values) => this.#run(room, loop === null ? values : (values[0] as unknown[]));
  }

  #run(room: number, values: unknown[]): unknown {
    const { heap, code } = this;
    const { ints } = this.memory;
    const [{ parameters, result }] = this.writers;
    const javaHeap = code.machine.phone.heap;
    heap.clear();
    this.#places.forEach((place, index) =>
      heap.write(
        parameters[index].type,
        Address.SLOTS + SLOT_BYTES * index,
        values[place],
        values[place + 1] as number,
      ),
    );
    if (!heap.copyIn(Address.END - NEW_BYTES - SPARE_BYTES)) return this.#runWithoutCopy(room, values);
    ints[Address.FUEL >> 2] = meter.fuel;
    const heapRoom = Math.min(MAX_HEAP_ROOM, javaHeap.ceiling - javaHeap.used);
    ints[Address.HEAP_ROOM >> 2] = heapRoom;
    ints[Address.WITHHELD >> 2] = 0;
    ints[Address.TOP >> 2] = heap.top;
    ints[Address.LIMIT >> 2] = heap.top + NEW_BYTES;
    ints[Address.RECORDS_END >> 2] = Address.RECORDS;
    try {
      this.#entry(room);
    } catch (error) {
      if (!(error instanceof WebAssembly.RuntimeError)) throw error;
      return raise(new VerifyError('A field was used on an object of another class'));
    }
    this.#takeFuel();
    javaHeap.used += heapRoom - ints[Address.HEAP_ROOM >> 2] - ints[Address.WITHHELD >> 2];
    const records = this.#readRecords();
    let value = records.length > 0 || result === 'V' ? 0 : heap.read(result, Address.SLOTS);
    const { high } = thread;
    heap.copyOut();
    thread.high = high;
    this.#settle(ENTRY_COST + heap.cost + EXIT_COST * records.length);
    for (const each of records)
      value = each.exits.resume(each.index, meter.fuel, each.room, each.values, value);
    return value;
  }

  #runWithoutCopy(room: number, values: unknown[]): unknown {
    const { code, loop } = this;
    code.avoidCopying(loop);
    if (loop === null) return code.call(room, values);
    const { hiddenSlot, blocks } = code.body as MethodBody;
    const frame = code.frameAt(
      loop,
      'ready',
      hiddenSlot + 1 + blocks.find(({ start }) => start === loop)!.stack.length,
    );
    Object.assign(frame.slots, values);
    return frame;
  }

  #settle(cost: number): void {
    const { code } = this;
    const tier = code.tierOf(this.loop);
    if (tier.unit === this)
      code.ranOnCopy(tier, Math.round(this.#saved / CYCLE_COST), Math.round(cost / CYCLE_COST));
    this.#balance = Math.min(MAX_BALANCE, this.#balance + this.#saved - cost);
    this.#saved = 0;
    if (this.#balance < 0) code.avoidCopying(this.loop);
  }

  #takeFuel(): void {
    const fuel = this.memory.ints[Address.FUEL >> 2];
    this.#saved += (meter.fuel - fuel) * this.gainPerCycle;
    meter.fuel = fuel;
  }

  #endSlice(): boolean {
    this.#takeFuel();
    const unwinds = endSlice();
    this.memory.ints[Address.FUEL >> 2] = meter.fuel;
    return RESTARTS.includes(++this.#slices) || unwinds;
  }

  /** The innermost first. */
  #readRecords(): ExitRecord[] {
    const { ints } = this.memory;
    const records: ExitRecord[] = [];
    for (let at: number = Address.RECORDS; at < ints[Address.RECORDS_END >> 2];) {
      const [number, index, room] = ints.subarray(at >> 2);
      const { exits, records: types } = this.writers[number];
      const values: unknown[] = [];
      at += RECORD_HEADER_BYTES;
      for (const type of types[index]) {
        values.push(this.heap.read(type, at));
        if (type === 'J') values.push(thread.high);
        at += SLOT_BYTES;
      }
      records.push({ exits, index, room, values });
    }
    return records;
  }
}
