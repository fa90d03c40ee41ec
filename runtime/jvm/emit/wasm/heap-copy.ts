import { JavaString } from '#api/java/lang/JavaString';
import type { Type } from '../../ir/types';
import type { JavaClass } from '../../link/java-class';
import { PRIMITIVE_ARRAYS } from '../../vm/arrays';
import { thread } from '../../vm/unwinding';
import { type FieldCopier, type MemoryValues, fieldCopier } from './field-copiers';
import { Address, Header, type LinearMemory } from './memory';
import type { MemoryPlan } from './memory-plan';
import { letterOf } from './program';

/** What copying takes, in nanoseconds. */
const COST_PER_OBJECT = 60;
const COST_PER_FIELD = 10;
const COST_PER_BYTE = 0.03;
/** Objects are forgotten after this many runs, so that those which the midlet has dropped can be freed. */
const RUNS_REMEMBERED = 8;

type Numbers = Int32Array & { readonly BYTES_PER_ELEMENT: number };

/** How the objects of one class lie in the memory. */
interface Form {
  readonly type: JavaClass;
  readonly tests: number;
  /** Those of an object of the JAR. */
  readonly fields: FieldCopier;
  readonly bytes: number;
  /** The size of an element of an array or a string, or 0 if the code reads none. */
  readonly elementBytes: number;
  /** The memory as elements of that size, unless they are references. */
  readonly view: Numbers | null;
  readonly isWritten: boolean;
}

interface Copy {
  readonly object: object;
  readonly form: Form;
  readonly length: number;
  /** It is 0 unless the object is part of this run. */
  address: number;
}

/** Copies the objects that a program can reach into the memory, and what it may have changed back out. */
export class HeapCopy implements MemoryValues {
  /** What the copies have taken since `clear`, by estimate, in nanoseconds. */
  cost = 0;
  /** The address after the last object that was copied in. */
  top: number = Address.OBJECTS;
  readonly #forms = new Map<JavaClass, Form>();
  /** Those of the classes whose objects the code makes. */
  readonly #madeForms: Form[] = [];
  readonly #statics: FieldCopier;
  /** The objects that were copied in, and then those that the code made and that are still needed. */
  #copies: Copy[] = [];
  /** It outlasts a run, because the next mostly has the same objects, and finding one is cheaper than adding it. */
  #known = new Map<object, Copy>();
  #runs = 0;
  /** Whether each header has the complement of its index in `#copies`, in place of the id that the code needed. */
  #isIndexed = false;

  constructor(
    private readonly plan: MemoryPlan,
    private readonly memory: LinearMemory,
  ) {
    this.#statics = fieldCopier(plan.statics, this, (field) => plan.machine.statics.holderOf(field));
  }

  /** Forgets all objects but the plan's constants, which come first, so that their addresses never change. */
  clear(): void {
    for (const copy of this.#copies) copy.address = 0;
    // V8 is slow to reclaim what a map's `clear` drops, and a `WeakMap` is slower still.
    if (++this.#runs % RUNS_REMEMBERED === 0) this.#known = new Map();
    this.#copies = [];
    this.#isIndexed = false;
    this.top = Address.OBJECTS;
    this.cost = 0;
    for (const constant of this.plan.constants) this.addressOf(constant);
  }

  /** Gives an object its place, to which `copyIn` will copy it. */
  addressOf(object: object | null): number {
    if (object === null) return 0;
    let copy = this.#known.get(object);
    if (copy === undefined) {
      const form = this.#formOfClass(this.plan.machine.classes.of(object));
      this.#known.set(object, (copy = { object, form, length: lengthOf(object), address: 0 }));
    }
    if (copy.address !== 0) return copy.address;
    const size = copy.form.bytes + Math.ceil((copy.length * copy.form.elementBytes) / 8) * 8;
    copy.address = this.top;
    this.#copies.push(copy);
    this.top += size;
    this.cost += COST_PER_OBJECT + COST_PER_BYTE * size;
    return copy.address;
  }

  /** Copies the static fields, the objects that have a place, and all that they lead to. Fails if that passes `limit`. */
  copyIn(limit: number): boolean {
    const { ints } = this.memory;
    this.#copyFields(this.#statics, null, 0);
    for (const { object, address, form, length } of this.#copies) {
      if (this.top > limit) return false;
      const { type, tests, fields, bytes, elementBytes, view } = form;
      const first = address + Header.BYTES;
      ints[(address + Header.ID) >> 2] = type.id;
      ints[(address + Header.FAMILY) >> 2] = type.family.id;
      ints[(address + Header.TESTS) >> 2] = tests;
      ints[(address + Header.LENGTH) >> 2] = type.name === '[J' ? length >> 1 : length;
      for (let at = first; at < address + bytes; at += 4) ints[at >> 2] = 0;
      this.#copyFields(fields, object, address);
      if (view !== null) view.set(elementsOf(object), first / elementBytes);
      else if (elementBytes > 0)
        for (let at = 0; at < length; at++)
          ints[(first >> 2) + at] = this.addressOf((object as object[])[at]);
    }
    return this.top <= limit;
  }

  /** Copies back what the code writes, and fills the new objects that this or `read` has found. */
  copyOut(): void {
    this.#restoreFields(this.#statics, null, 0);
    for (const { object, address, form, length } of this.#copies) {
      const { fields, elementBytes, view, isWritten } = form;
      this.#restoreFields(fields, object, address);
      if (!isWritten) continue;
      const first = (address + Header.BYTES) / elementBytes;
      (object as Numbers).set(view!.subarray(first, first + length));
      this.cost += COST_PER_OBJECT + COST_PER_BYTE * elementBytes * length;
    }
  }

  write(type: Type, address: number, value: unknown, high: number): void {
    const { ints, floats, doubles } = this.memory;
    if (type === 'F') floats[address >> 2] = value as number;
    else if (type === 'D') doubles[address >> 3] = value as number;
    else
      ints[address >> 2] = type === 'I' || type === 'J' ? (value as number) : this.addressOf(value as object);
    if (type === 'J') ints[(address >> 2) + 1] = high;
  }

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
    const { ints } = this.memory;
    if (!this.#isIndexed)
      this.#copies.forEach((copy, index) => (ints[(copy.address + Header.ID) >> 2] = ~index));
    this.#isIndexed = true;
    const id = ints[(address + Header.ID) >> 2];
    return id < 0 ? this.#copies[~id].object : this.#madeAt(address);
  }

  #madeAt(address: number): object {
    const { ints } = this.memory;
    const length = ints[(address + Header.LENGTH) >> 2];
    const form = this.#madeForms[~Math.min(ints[(address + Header.FAMILY) >> 2], length)];
    const { name, isArray } = form.type;
    const object = isArray
      ? new PRIMITIVE_ARRAYS[name](name === '[J' ? 2 * length : length)
      : this.plan.machine.layouts.uninitialised(form.type);
    const copy = { object, form, length: lengthOf(object), address };
    ints[(address + Header.ID) >> 2] = ~this.#copies.length;
    this.#copies.push(copy);
    this.cost += COST_PER_OBJECT;
    return object;
  }

  #copyFields(fields: FieldCopier, object: object | null, address: number): void {
    if (fields.count > 0) fields.copyIn(object, address);
    this.cost += COST_PER_FIELD * fields.count;
  }

  #restoreFields(fields: FieldCopier, object: object | null, address: number): void {
    if (fields.writtenCount > 0) fields.copyOut(object, address);
    this.cost += COST_PER_FIELD * fields.writtenCount;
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
      fields: fieldCopier(
        plan.fieldsOfFamily(type).filter(({ field }) => type.isSubtypeOf(field.owner)),
        this,
      ),
      bytes: plan.bytesOf(type),
      elementBytes: isUsed ? (view ?? ints).BYTES_PER_ELEMENT : 0,
      view,
      isWritten: plan.elements.get(letter) === true,
    };
  }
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
