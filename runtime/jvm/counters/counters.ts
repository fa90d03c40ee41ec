// A game keeps its progress in fields: a score, a level, the lives that are left. The monkey reads them as counters.
import { Vector } from '#api/java/util/Vector';
import type { Phone } from '#kernel';
import type { JavaClass } from '../link/java-class';
import type { JavaField } from '../link/members';
import { MachineSlot } from '../vm/current-machine';
import type { Tagged } from '../vm/JavaObject';
import type { Machine } from '../vm/machine';
import { type Guard, guardsIn } from './guards';

/** One reading looks at so many objects and array elements at most, and skips any longer array. */
const MOST_OBJECTS = 300;
const MOST_ELEMENTS = 3000;
const LONGEST_ARRAY = 500;

const NUMBER = /^[ZBCSIJFD]$/;
const INTEGERS = /^\[\[?[ZBSI]$/;
/** A field that may lead to the JAR's objects. */
const OBJECTS = /^\[*L(?!javax?\/(?!lang\/Object;|util\/Vector;|microedition\/lcdui\/Displayable;))/;

type Holder = Record<string, unknown>;

/** How to read a field, and the index of its counter. */
interface Source {
  readonly property: string;
  readonly kind: 'number' | 'integers' | 'objects';
  readonly counter: number;
}

/** One look at the fields. A counter is the greatest value among the instances, or NaN if there is none. */
class Reading {
  readonly values: Float64Array;
  readonly objects = new Set<unknown>();
  #elementsLeft = MOST_ELEMENTS;

  constructor(size: number) {
    this.values = new Float64Array(size).fill(NaN);
  }

  read(holder: Holder, { property, kind, counter }: Source): void {
    const value = holder[property];
    if (kind === 'number') return this.#note(counter, Math.floor(value as number));
    if (value === null) return;
    if (kind === 'integers') return this.#readIntegers(value as ArrayLike<unknown>, counter);
    if (value instanceof Vector) this.#note(counter, Reflect.get(value, 'elementCount') as number);
    this.reach(value instanceof Vector ? Reflect.get(value, 'elementData') : value);
  }

  reach(value: unknown): void {
    if (value === null || this.objects.size >= MOST_OBJECTS) return;
    if (!Array.isArray(value)) {
      if ((value as Tagged | undefined)?.$class?.file) this.objects.add(value);
    } else if (this.#affords(value)) {
      for (const element of value) this.reach(element);
    }
  }

  /** A board or a table gives two counters: its greatest element, and how many are not zero. */
  #readIntegers(array: ArrayLike<unknown>, counter: number): void {
    let [greatest, used] = [-Infinity, 0];
    for (const row of (Array.isArray(array) ? array : [array]) as (ArrayLike<number> | null)[]) {
      if (row === null) continue;
      if (!this.#affords(row)) return;
      for (let at = 0; at < row.length; at++) {
        if (row[at] > greatest) greatest = row[at];
        if (row[at] !== 0) used++;
      }
    }
    this.#note(counter, greatest);
    this.#note(counter + 1, used);
  }

  #affords({ length }: ArrayLike<unknown>): boolean {
    return length <= LONGEST_ARRAY && (this.#elementsLeft -= length + 1) >= 0;
  }

  #note(counter: number, value: number): void {
    if (Number.isFinite(value) && !(value <= this.values[counter])) this.values[counter] = value;
  }
}

const known = new WeakMap<Machine, Counters>();

/** Reads the counters of a launch between two of its jobs. They are numbered alike in every launch of a JAR. */
export class Counters {
  readonly #sources = new Map<JavaField, Source>();
  readonly #statics: [Holder, Source][] = [];
  readonly #byClass = new Map<JavaClass, Source[]>();
  #size = 0;

  private constructor(private readonly machine: Machine) {
    const types = machine.loader.jarClasses;
    for (const type of types) for (const field of type.fields.values()) this.#add(field);
    for (const type of types)
      this.#byClass.set(
        type,
        type.instanceFields.flatMap((field) => this.#sources.get(field) ?? []),
      );
  }

  /** Null unless a Java midlet has been launched on the phone. */
  static of(phone: Phone): Counters | null {
    const { machine } = phone.service(MachineSlot);
    if (machine !== null && !known.has(machine)) known.set(machine, new Counters(machine));
    return machine && known.get(machine)!;
  }

  /** The branches of the JAR that depend on a counter. */
  guards(): Guard[] {
    const counterOf = (field: JavaField): number | undefined => this.#sources.get(field)?.counter;
    return [...this.#byClass.keys()].flatMap((type) => guardsIn(type, counterOf));
  }

  read(): Float64Array {
    const reading = new Reading(this.#size);
    for (const [holder, source] of this.#statics) reading.read(holder, source);
    // The order of the roots may depend on what has been compiled.
    const roots: Tagged[] = [];
    const visit = (held: unknown): void => {
      if ((held as Tagged | null)?.$class?.file && !reading.objects.has(held)) roots.push(held as Tagged);
    };
    for (const root of this.machine.phone.heap.roots) root(visit, true);
    for (const root of roots.sort((a, b) => a.$class!.number - b.$class!.number)) reading.reach(root);
    for (const object of reading.objects)
      for (const source of this.#byClass.get((object as Tagged).$class!)!)
        reading.read(object as Holder, source);
    return reading.values;
  }

  #add(field: JavaField): void {
    const { descriptor, body } = field.info;
    const kind = NUMBER.test(descriptor) ? 'number' : INTEGERS.test(descriptor) ? 'integers' : 'objects';
    if ((field.isStatic && body !== null) || (kind === 'objects' && !OBJECTS.test(descriptor))) return;
    const source: Source = { property: field.property, kind, counter: this.#size };
    this.#size += kind === 'integers' ? 2 : 1;
    this.#sources.set(field, source);
    if (field.isStatic) this.#statics.push([this.machine.statics.holderOf(field), source]);
  }
}
