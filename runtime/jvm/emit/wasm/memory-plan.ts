import { originOf } from '../../ir/effects';
import type { Graph, Node } from '../../ir/graph';
import type { JavaClass } from '../../link/java-class';
import type { JavaField } from '../../link/members';
import type { Machine } from '../../vm/machine';
import { constantOf } from '../exit-descriptions';
import { Address, Header, SLOT_BYTES } from './memory';
import { isArrayCopy, letterOf } from './program';

/** The arguments of a method, or the slots of a loop's frame, come before the static fields. Engines allow 1,000. */
const MAX_ARGUMENTS = 512;
const MAX_TESTS = 32;

/** A field that the code uses. `offset` counts from its object's address, or from 0 for a static field. */
export interface PlacedField {
  readonly field: JavaField;
  readonly offset: number;
  isWritten: boolean;
}

/** What a program touches, which is all that is copied for it, and where in the memory that lies. */
export class MemoryPlan {
  readonly statics: PlacedField[] = [];
  /** By the letter of each type of element that the code uses, whether it writes any. */
  readonly elements = new Map<string, boolean>();
  readonly tests: JavaClass[] = [];
  /** The objects that the code names. */
  readonly constants = new Set<object>();
  readsStrings = false;
  readonly #fields = new Map<JavaField, PlacedField>();
  readonly #families = new Map<JavaClass, PlacedField[]>();

  constructor(
    readonly machine: Machine,
    private readonly graphs: readonly Graph[],
  ) {
    for (const graph of graphs) {
      for (const { phis, nodes, end } of graph.blocks)
        for (const node of [...phis, ...nodes, end]) this.#add(node);
    }
  }

  get isWithinLimits(): boolean {
    const lastStatic = this.statics.at(-1)?.offset ?? 0;
    return (
      this.tests.length <= MAX_TESTS &&
      lastStatic < Address.RECORDS &&
      this.graphs[0].entry.nodes.filter(isParameter).length <= MAX_ARGUMENTS
    );
  }

  placeOf(field: JavaField): PlacedField {
    return this.#fields.get(field)!;
  }

  /** The fields that objects of a class of the JAR have room for. */
  fieldsOfFamily({ family }: JavaClass): readonly PlacedField[] {
    return this.#families.get(family) ?? [];
  }

  bytesOf(type: JavaClass): number {
    return Header.BYTES + SLOT_BYTES * this.fieldsOfFamily(type).length;
  }

  /** The word `Header.TESTS` of a class's instances. */
  testsOf(type: JavaClass): number {
    return this.tests.reduce((bits, tested, index) => bits | (Number(type.isSubtypeOf(tested)) << index), 0);
  }

  #add(node: Node): void {
    const { op, args, data } = node;
    if (isArrayCopy(node)) this.elements.set(letterOf(args[0].type)!, true);
    for (const arg of args) {
      const value = originOf(arg).block === null ? constantOf(originOf(arg), this.machine) : null;
      if (typeof value === 'object' && value !== null) this.constants.add(value);
    }
    if (op === 'getField' || op === 'putField')
      this.#place(data as JavaField).isWritten ||= op === 'putField';
    if (op === 'getElement' || op === 'putElement')
      this.elements.set(data as string, op === 'putElement' || this.elements.get(data as string) === true);
    if (op === 'instanceOf' && !this.tests.includes(data as JavaClass)) this.tests.push(data as JavaClass);
    this.readsStrings ||= op === 'charAt';
  }

  #place(field: JavaField): PlacedField {
    if (this.#fields.has(field)) return this.#fields.get(field)!;
    const { family } = field.owner;
    if (!field.isStatic && !this.#families.has(family)) this.#families.set(family, []);
    const others = field.isStatic ? this.statics : this.#families.get(family)!;
    const first = field.isStatic ? Address.SLOTS + SLOT_BYTES * MAX_ARGUMENTS : Header.BYTES;
    const placed = { field, offset: first + SLOT_BYTES * others.length, isWritten: false };
    others.push(placed);
    this.#fields.set(field, placed);
    return placed;
  }
}

export function isParameter({ op }: Node): boolean {
  return op === 'parameter' || op === 'receiver';
}
