import { JavaString } from '#api/java/lang/JavaString';
import { type Type, typeOf } from '../../ir/types';
import type { JavaClass } from '../../link/java-class';
import { PRIMITIVE_ARRAYS } from '../../vm/arrays';
import { highHalfOf } from '../../vm/layouts';
import { thread } from '../../vm/unwinding';
import { Address, Header, type LinearMemory } from './memory';
import type { MemoryPlan, PlacedField } from './memory-plan';
import { letterOf } from './program';

/** What copying takes, in nanoseconds. */
const COST_PER_OBJECT = 60;
const COST_PER_FIELD = 10;
const COST_PER_BYTE = 0.03;

type Holder = Record<string, unknown>;
type Numbers = Int32Array & { readonly BYTES_PER_ELEMENT: number };

interface Slot {
  readonly type: Type;
  readonly offset: number;
  readonly property: string;
  readonly highHalf: string;
  readonly isWritten: boolean;
}

/** How the objects of one class lie in the memory. */
interface Form {
  readonly type: JavaClass;
  readonly tests: number;
  /** Those of an object of the JAR. */
  readonly slots: readonly Slot[];
  readonly bytes: number;
  /** The size of an element of an array or a string, or 0 if the code reads none. */
  readonly elementBytes: number;
  /** The memory as elements of that size, unless they are references. */
  readonly view: Numbers | null;
  readonly isWritten: boolean;
}

interface Copy {
  readonly object: object;
  readonly address: number;
  readonly form: Form;
}

/** Copies the objects that a program can reach into the memory, and what it may have changed back out. */
export class HeapCopy {
  /** What the copies have taken since `clear`, by estimate, in nanoseconds. */
  cost = 0;
  /** The address after the last object that was copied in. */
  top: number = Address.OBJECTS;
  readonly #forms = new Map<JavaClass, Form>();
  /** Those of the classes whose objects the code makes. */
  readonly #madeForms: Form[] = [];
  readonly #statics: (readonly [Holder, Slot])[];
  /** The objects that were copied in, and then those that the code made and that are still needed. */
  #copies: Copy[] = [];
  /** By object, and by address. They are replaced each time, because V8 is slow to reclaim what `clear` drops. */
  #addresses = new Map<object, number>();
  #objects: Map<number, object> | null = null;

  constructor(
    private readonly plan: MemoryPlan,
    private readonly memory: LinearMemory,
  ) {
    this.#statics = plan.statics.map((each) => [plan.machine.statics.holderOf(each.field), slotOf(each)]);
  }

  /** Forgets all objects but the plan's constants, which come first, so that their addresses never change. */
  clear(): void {
    this.#copies = [];
    this.#addresses = new Map();
    this.#objects = null;
    this.top = Address.OBJECTS;
    this.cost = 0;
    for (const constant of this.plan.constants) this.addressOf(constant);
  }

  /** Gives an object its place, to which `copyIn` will copy it. */
  addressOf(object: object | null): number {
    if (object === null) return 0;
    let address = this.#addresses.get(object);
    if (address !== undefined) return address;
    const form = this.#formOfClass(this.plan.machine.classes.of(object));
    const { bytes, elementBytes } = form;
    const size = elementBytes === 0 ? bytes : bytes + Math.ceil((lengthOf(object) * elementBytes) / 8) * 8;
    this.#addresses.set(object, (address = this.top));
    this.#copies.push({ object, address, form });
    this.top += size;
    this.cost += COST_PER_OBJECT + COST_PER_BYTE * size;
    return address;
  }

  /** Copies the static fields, the objects that have a place, and all that they lead to. Fails if that passes `limit`. */
  copyIn(limit: number): boolean {
    const { ints } = this.memory;
    for (const [holder, slot] of this.#statics) this.#copyField(holder, slot, 0);
    for (const { object, address, form } of this.#copies) {
      if (this.top > limit) return false;
      const { type, tests, slots, bytes, elementBytes, view } = form;
      const length = lengthOf(object);
      const first = address + Header.BYTES;
      ints[(address + Header.ID) >> 2] = type.id;
      ints[(address + Header.FAMILY) >> 2] = type.family.id;
      ints[(address + Header.TESTS) >> 2] = tests;
      ints[(address + Header.LENGTH) >> 2] = type.name === '[J' ? length >> 1 : length;
      for (let at = first; at < address + bytes; at += 4) ints[at >> 2] = 0;
      for (const slot of slots) this.#copyField(object as Holder, slot, address);
      if (view !== null) view.set(elementsOf(object), first / elementBytes);
      else if (elementBytes > 0)
        for (let at = 0; at < length; at++)
          ints[(first >> 2) + at] = this.addressOf((object as object[])[at]);
    }
    return this.top <= limit;
  }

  /** Copies back what the code writes, and fills the new objects that this or `read` has found. */
  copyOut(): void {
    for (const [holder, slot] of this.#statics) if (slot.isWritten) this.#restoreField(holder, slot, 0);
    for (const { object, address, form } of this.#copies) {
      const { slots, elementBytes, view, isWritten } = form;
      for (const slot of slots) if (slot.isWritten) this.#restoreField(object as Holder, slot, address);
      if (!isWritten) continue;
      const first = (address + Header.BYTES) / elementBytes;
      (object as Numbers).set(view!.subarray(first, first + lengthOf(object)));
      this.cost += COST_PER_OBJECT + COST_PER_BYTE * elementBytes * lengthOf(object);
    }
  }

  /** `high` is the high half of a `long`. */
  write(type: Type, address: number, value: unknown, high: number): void {
    const { ints, floats, doubles } = this.memory;
    if (type === 'F') floats[address >> 2] = value as number;
    else if (type === 'D') doubles[address >> 3] = value as number;
    else
      ints[address >> 2] = type === 'I' || type === 'J' ? (value as number) : this.addressOf(value as object);
    if (type === 'J') ints[(address >> 2) + 1] = high;
  }

  /** The high half of a `long` is left in `thread.high`. */
  read(type: Type, address: number): unknown {
    const { ints, floats, doubles } = this.memory;
    if (type === 'F') return floats[address >> 2];
    if (type === 'D') return doubles[address >> 3];
    if (type === 'J') thread.high = ints[(address >> 2) + 1];
    return type === 'I' || type === 'J' ? ints[address >> 2] : this.#objectAt(ints[address >> 2]);
  }

  /** The negative number by which what the code makes is known. An object has it as its length, an array as its family. */
  tagOf(type: JavaClass): number {
    return -this.#madeForms.push(this.#formOfClass(type));
  }

  #objectAt(address: number): object | null {
    if (address === 0) return null;
    this.#objects ??= new Map(this.#copies.map((copy) => [copy.address, copy.object]));
    let object = this.#objects.get(address);
    if (object !== undefined) return object;
    const [family, length] = [Header.FAMILY, Header.LENGTH].map(
      (word) => this.memory.ints[(address + word) >> 2],
    );
    const form = this.#madeForms[~Math.min(family, length)];
    const { name, isArray } = form.type;
    object = isArray
      ? new PRIMITIVE_ARRAYS[name](name === '[J' ? 2 * length : length)
      : this.plan.machine.layouts.uninitialised(form.type);
    this.#objects.set(address, object);
    this.#copies.push({ object, address, form });
    this.cost += COST_PER_OBJECT;
    return object;
  }

  #copyField(holder: Holder, { type, offset, property, highHalf }: Slot, address: number): void {
    this.write(type, address + offset, holder[property], type === 'J' ? (holder[highHalf] as number) : 0);
    this.cost += COST_PER_FIELD;
  }

  #restoreField(holder: Holder, { type, offset, property, highHalf }: Slot, address: number): void {
    holder[property] = this.read(type, address + offset);
    if (type === 'J') holder[highHalf] = thread.high;
    this.cost += COST_PER_FIELD;
  }

  #formOfClass(type: JavaClass): Form {
    let form = this.#forms.get(type);
    if (form === undefined) this.#forms.set(type, (form = this.#newForm(type)));
    return form;
  }

  #newForm(type: JavaClass): Form {
    const { plan } = this;
    const { bytes, shorts, ints, floats, doubles } = this.memory;
    const views = { B: bytes, C: shorts, S: shorts, I: ints, J: ints, F: floats, D: doubles };
    const isText = type.name === 'java/lang/String' && plan.readsStrings;
    const letter = !type.isArray ? '' : (letterOf(type.name) ?? 'L');
    const isUsed = isText || plan.elements.has(letter);
    const view = isUsed && letter !== 'L' ? (views[(letter || 'C') as 'I'] as Numbers) : null;
    return {
      type,
      tests: plan.testsOf(type),
      slots: plan
        .fieldsOfFamily(type)
        .filter(({ field }) => type.isSubtypeOf(field.owner))
        .map(slotOf),
      bytes: plan.bytesOf(type),
      elementBytes: isUsed ? (view ?? ints).BYTES_PER_ELEMENT : 0,
      view,
      isWritten: plan.elements.get(letter) === true,
    };
  }
}

function slotOf({ field, offset, isWritten }: PlacedField): Slot {
  const type = typeOf(field.info.descriptor);
  return { type, offset, property: field.property, highHalf: highHalfOf(field), isWritten };
}

/** The length of a string or of a JavaScript array, and 0 for any other object. */
function lengthOf(object: object): number {
  if (object instanceof JavaString) return object.count;
  return Array.isArray(object) || ArrayBuffer.isView(object) ? (object as unknown[]).length : 0;
}

function elementsOf(object: object): ArrayLike<number> {
  return object instanceof JavaString
    ? object.units.subarray(object.start, object.start + object.count)
    : (object as Numbers);
}
