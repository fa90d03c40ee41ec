// The WebAssembly that makes objects and arrays, and copies between arrays.
import { COPY_CYCLES, ELEMENTS_PER_CYCLE } from '#api/java/lang/System';
import type { Code } from '#wasm/binary-format';
import type { JavaClass } from '../../link/java-class';
import { BYTES_PER_CYCLE, CALL_CYCLES, HEADER_BYTES } from '../../vm/arrays';
import { elementAt } from './expressions';
import type { HeapCopy } from './heap-copy';
import {
  COPY_MEMORY,
  FILL_MEMORY,
  Instruction,
  apply,
  constant,
  get,
  int,
  load,
  set,
  store,
  when,
} from './instructions';
import { Address, Header, SLOT_BYTES } from './memory';
import type { MemoryPlan } from './memory-plan';
import { letterOf } from './program';

/** A longer array might not fit the memory's spare room, so the interpreter makes it. */
const MAX_NEW_LENGTH = 1 << 17;

/** Some code, and the cycles that it costs. */
export type Charged = readonly [code: Code, cycles: Code];

function sum(...terms: Code[]): Code {
  return terms.reduce((a, b) => apply('add', 'I', a, b));
}

function either(...conditions: Code[]): Code {
  return conditions.reduce((a, b) => apply('or', 'I', a, b));
}

/** Charges the Java heap, or takes `exit` if that or the memory is full. It changes the local `scratch`. */
export function claim(bytes: Code, exit: Code, scratch: number): Code {
  return [
    set(scratch, apply('sub', 'I', load('I', Address.HEAP_ROOM), bytes)),
    when(apply('lt', 'I', get(scratch), int(0)), exit),
    store('I', Address.HEAP_ROOM, get(scratch)),
  ];
}

function allocate(local: number, bytes: Code): Code {
  return [
    set(local, load('I', Address.TOP)),
    store('I', Address.TOP, sum(get(local), bytes)),
    when(apply('gt', 'I', get(local), load('I', Address.LIMIT)), [
      store('I', Address.WITHHELD, sum(load('I', Address.WITHHELD), load('I', Address.HEAP_ROOM))),
      store('I', Address.HEAP_ROOM, int(0)),
    ]),
  ];
}

function pair(low: number, high: number): Code {
  return constant('J', BigInt(low >>> 0) | (BigInt(high) << 32n));
}

export function newObject(local: number, type: JavaClass, plan: MemoryPlan, heap: HeapCopy): Code {
  const header = [pair(type.id, type.family.id), pair(plan.testsOf(type), heap.tagOf(type))];
  return [
    allocate(local, int(plan.bytesOf(type))),
    Array.from({ length: plan.bytesOf(type) / SLOT_BYTES }, (_, at) =>
      store('J', SLOT_BYTES * at, header[at] ?? pair(0, 0), get(local)),
    ),
  ];
}

export function newArray(
  local: number,
  type: JavaClass,
  length: Code,
  exit: Code,
  plan: MemoryPlan,
  heap: HeapCopy,
): Charged {
  const elementBytes = elementAt(letterOf(type.name)!, null, length);
  const heapBytes = sum(int(HEADER_BYTES), elementBytes);
  const array = get(local);
  const code = [
    when([apply('below', 'I', length, int(MAX_NEW_LENGTH)), Instruction.IS_ZERO], exit),
    claim(heapBytes, exit, local),
    allocate(
      local,
      apply('and', 'I', sum(int(Header.BYTES + SLOT_BYTES - 1), elementBytes), int(-SLOT_BYTES)),
    ),
    store('J', Header.ID, pair(0, heap.tagOf(type)), array),
    store('I', Header.TESTS, int(plan.testsOf(type)), array),
    store('I', Header.LENGTH, length, array),
    [sum(array, int(Header.BYTES)), int(0), elementBytes, FILL_MEMORY],
  ];
  return [code, sum(int(CALL_CYCLES), apply('div', 'I', heapBytes, int(BYTES_PER_CYCLE)))];
}

/** `System.arraycopy`, which takes `exit` if it must throw. It charges for a `long` as for two elements. */
export function copyElements(
  letter: string,
  [source, from, target, to, count]: readonly Code[],
  exit: Code,
): Charged {
  const isOutside = (array: Code, index: Code): Code =>
    either(
      [array, Instruction.IS_ZERO],
      apply('gt', 'I', index, apply('sub', 'I', load('I', Header.LENGTH, array), count)),
    );
  const isNegative = apply('lt', 'I', either(from, to, count), int(0));
  const addressOf = (array: Code, index: Code): Code =>
    sum(elementAt(letter, array, index), int(Header.BYTES));
  const code = [
    when(either(isNegative, isOutside(source, from), isOutside(target, to)), exit),
    [addressOf(target, to), addressOf(source, from), elementAt(letter, null, count), COPY_MEMORY],
  ];
  const perCycle = letter === 'J' ? ELEMENTS_PER_CYCLE / 2 : ELEMENTS_PER_CYCLE;
  return [code, sum(int(COPY_CYCLES), apply('div', 'I', count, int(perCycle)))];
}
