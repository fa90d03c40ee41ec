// Reads and sets the fields of a running midlet, between two of its jobs. Reading changes nothing in the run.
import { JavaString, javaString } from '#api/java/lang/JavaString';
import { Vector } from '#api/java/util/Vector';
import { InputError, type Phone } from '#kernel';
import { STRING, dotted, isReference } from './classfile/descriptors';
import type { JavaClass } from './link/java-class';
import type { JavaField } from './link/members';
import { LongArray, lengthOf, primitiveArrayName } from './vm/arrays';
import { MachineSlot } from './vm/current-machine';
import type { Tagged } from './vm/JavaObject';
import { highHalfOf } from './vm/layouts';
import type { Machine } from './vm/machine';

const MAX_TEXT = 200;

/** The Java name of each primitive type, and the least and greatest value of a whole one. */
const PRIMITIVES: Readonly<Record<string, readonly [name: string, least?: bigint, most?: bigint]>> = {
  Z: ['boolean', 0n, 1n],
  B: ['byte', -128n, 127n],
  C: ['char', 0n, 65_535n],
  S: ['short', -32_768n, 32_767n],
  I: ['int', -(2n ** 31n), 2n ** 31n - 1n],
  J: ['long', -(2n ** 63n), 2n ** 63n - 1n],
  F: ['float'],
  D: ['double'],
};

/** A field or an element, as a debugger shows it. */
export interface Variable {
  readonly name: string;
  readonly type: string;
  readonly value: string;
  /** A primitive can be set, and so can a text, whose value is JSON. A parent has variables of its own. */
  readonly kind: 'primitive' | 'text' | 'parent' | 'other';
}

/** The variables of one object, array or class, by index. A `long` is a bigint. */
export interface Variables {
  /** What they belong to, which stays the same from one look to the next. */
  readonly owner: object;
  readonly size: number;
  nameAt(index: number): string;
  descriptorAt(index: number): string;
  get(index: number): unknown;
  set(index: number, value: Settable): void;
}

/** Stands among the roots for the static fields of a class. */
class StaticsOf {
  constructor(readonly type: JavaClass) {}
}

type Settable = number | bigint | JavaString;
type Cells = Record<string | number, unknown>;

const joinLong = (low: unknown, high: unknown): bigint =>
  (BigInt(high as number) << 32n) | BigInt((low as number) >>> 0);

function store(cells: Cells, low: string | number, high: string | number, value: Settable): void {
  if (typeof value !== 'bigint') cells[low] = value;
  else [cells[low], cells[high]] = [Number(BigInt.asIntN(32, value)), Number(value >> 32n)];
}

function fieldVariables(
  owner: object,
  fields: readonly JavaField[],
  holderOf: (field: JavaField) => Cells,
): Variables {
  return {
    owner,
    size: fields.length,
    // An obfuscator gives many fields one name.
    nameAt(index) {
      const { name } = fields[index].info;
      const earlier = fields.slice(0, index).filter(({ info }) => info.name === name).length;
      return earlier === 0 ? name : `${name}#${earlier + 1}`;
    },
    descriptorAt: (index) => fields[index].info.descriptor,
    get(index) {
      const field = fields[index];
      const value = holderOf(field)[field.property];
      return field.info.descriptor === 'J' ? joinLong(value, holderOf(field)[highHalfOf(field)]) : value;
    },
    set: (index, value) =>
      store(holderOf(fields[index]), fields[index].property, highHalfOf(fields[index]), value),
  };
}

function elementVariables(owner: object, array: ArrayLike<unknown>, size: number): Variables {
  const descriptor = (
    primitiveArrayName(array.constructor) ??
    (array as Tagged).$class?.name ??
    '[Ljava/lang/Object;'
  ).slice(1);
  const stride = array instanceof LongArray ? 2 : 1;
  return {
    owner,
    size,
    nameAt: String,
    descriptorAt: () => descriptor,
    get: (index) => (stride === 2 ? joinLong(array[2 * index], array[2 * index + 1]) : array[index]),
    set: (index, value) => store(array as unknown as Cells, stride * index, stride * index + 1, value),
  };
}

/** Constants are left out, because the compiler has copied them into the code. */
const staticFieldsOf = ({ fields }: JavaClass): JavaField[] =>
  [...fields.values()].filter(({ isStatic, info }) => isStatic && info.body === null);

function typeName(descriptor: string): string {
  if (descriptor.startsWith('[')) return `${typeName(descriptor.slice(1))}[]`;
  return PRIMITIVES[descriptor]?.[0] ?? descriptor.replace(/^L(.*\/)?|;$/g, '');
}

function parse(text: string, descriptor: string): number | bigint {
  const [name, least, most] = PRIMITIVES[descriptor];
  const word = { true: '1', false: '0' }[text.trim()] ?? text.trim();
  if (least === undefined || most === undefined) {
    if (word === '' || Number.isNaN(Number(word)))
      throw new InputError(`${JSON.stringify(text)} is not a ${name}`);
    return descriptor === 'F' ? Math.fround(Number(word)) : Number(word);
  }
  const value = /^(-?\d+|0x[\da-f]+)$/i.test(word) ? BigInt(word) : null;
  if (value === null || value < least || value > most) {
    const range = descriptor === 'Z' ? 'true or false' : `a whole number from ${least} to ${most}`;
    throw new InputError(`${JSON.stringify(text)} does not fit the type ${name}, which takes ${range}`);
  }
  return descriptor === 'J' ? value : Number(value);
}

/** A path starts at a root, such as `Board` or `Board.class`, and goes on by the names of fields and by indexes. */
export class FieldBrowser {
  private constructor(private readonly machine: Machine) {}

  /** Null unless a Java midlet has been launched on the phone. */
  static of(phone: Phone): FieldBrowser | null {
    const { machine } = phone.service(MachineSlot);
    return machine && new FieldBrowser(machine);
  }

  /** The midlet, its screens and its threads, each by its class if no other has that, and the classes' static fields. */
  roots(): Variables {
    const { phone, loader } = this.machine;
    const runnable = loader.load('java/lang/Runnable');
    const found = new Map<JavaClass, Set<unknown>>();
    const visit = (held: unknown): void => {
      const type = (held as Tagged | null)?.$class;
      if (!type?.file || (type.isPlain && !type.isSubtypeOf(runnable))) return;
      found.set(type, (found.get(type) ?? new Set()).add(held));
    };
    for (const root of phone.heap.roots) root(visit, true);
    const objects = [...found]
      .filter(([, all]) => all.size === 1)
      .map(([type, [only]]): [string, unknown] => [dotted(type.name), only]);
    const classes = loader.jarClasses
      .filter((type) => !type.uninitialised && staticFieldsOf(type).length > 0)
      .map((type): [string, unknown] => [`${dotted(type.name)}.class`, new StaticsOf(type)]);
    const all = [objects, classes].flatMap((each) => each.sort(([a], [b]) => (a < b ? -1 : 1)));
    return {
      ...elementVariables(
        this.machine,
        all.map(([, value]) => value),
        all.length,
      ),
      nameAt: (index) => all[index][0],
    };
  }

  /** The variables within a value, or null if it has none that can be shown. */
  variablesIn(value: unknown): Variables | null {
    if (typeof value !== 'object' || value === null) return null;
    if (value instanceof StaticsOf) {
      return fieldVariables(value.type, staticFieldsOf(value.type), (field) =>
        this.machine.statics.holderOf(field),
      );
    }
    if (Array.isArray(value) || ArrayBuffer.isView(value)) {
      const array = value as ArrayLike<unknown>;
      return elementVariables(value, array, lengthOf(array));
    }
    const fields = (value as Tagged).$class?.instanceFields ?? [];
    if (fields.length > 0) return fieldVariables(value, fields, () => value as Cells);
    if (!(value instanceof Vector)) return null;
    return elementVariables(
      value,
      Reflect.get(value, 'elementData') as unknown[],
      Reflect.get(value, 'elementCount') as number,
    );
  }

  /** Null if the path no longer leads to anything with variables. */
  variablesAt(path: readonly string[]): Variables | null {
    return path.reduce<Variables | null>((variables, name) => {
      const index = variables ? indexOf(variables, name) : -1;
      return index < 0 ? null : this.variablesIn(variables!.get(index));
    }, this.roots());
  }

  describe(variables: Variables, index: number): Variable {
    const [name, descriptor, value] = [
      variables.nameAt(index),
      variables.descriptorAt(index),
      variables.get(index),
    ];
    const type = typeName(descriptor);
    if (!isReference(descriptor)) {
      const number = value as number | bigint;
      const text =
        descriptor === 'Z'
          ? `${number !== 0}`
          : descriptor === 'F'
            ? `${Number(Number(number).toPrecision(7))}`
            : `${number}`;
      return { name, type, value: text, kind: 'primitive' };
    }
    if (value === null) return { name, type, value: 'null', kind: descriptor === STRING ? 'text' : 'other' };
    if (value instanceof StaticsOf) return { name, type: 'static fields', value: '', kind: 'parent' };
    if (value instanceof JavaString) {
      // An edit in one line would cut a long text short, and drop its line ends.
      const isEditable = value.text.length <= MAX_TEXT && !/[\r\n]/.test(value.text);
      return {
        name,
        type: 'String',
        value: JSON.stringify(value.text.slice(0, MAX_TEXT)),
        kind: isEditable ? 'text' : 'other',
      };
    }
    const inner = this.variablesIn(value);
    const actual = this.machine.classes.of(value as object);
    return {
      name,
      type: typeName(actual.isArray ? actual.name : `L${actual.name};`),
      value: actual.isArray || value instanceof Vector ? `length ${inner!.size}` : '',
      kind: inner?.size ? 'parent' : 'other',
    };
  }

  /** Throws an `InputError`, and changes nothing, unless the path leads to a String, or to a primitive that the text fits. */
  set(path: readonly string[], text: string): void {
    const variables = this.variablesAt(path.slice(0, -1));
    const index = variables ? indexOf(variables, path.at(-1) ?? '') : -1;
    const descriptor = index < 0 ? null : variables!.descriptorAt(index);
    if (descriptor !== null && !isReference(descriptor)) variables!.set(index, parse(text, descriptor));
    else if (descriptor === STRING || (descriptor !== null && variables!.get(index) instanceof JavaString))
      variables!.set(index, javaString(text));
    else
      throw new InputError(
        `${JSON.stringify(path.join('.'))} is no number, boolean or String of the midlet now`,
      );
  }
}

function indexOf(variables: Variables, name: string): number {
  if (/^\d+$/.test(name) && Number(name) < variables.size && variables.nameAt(Number(name)) === name)
    return Number(name);
  for (let index = 0; index < variables.size; index++) if (variables.nameAt(index) === name) return index;
  return -1;
}
