import { bindJava } from '#api/binding';
import { traceWith } from '#kernel';
import {
  ClassCastException,
  IllegalArgumentException,
  IndexOutOfBoundsException,
  NullPointerException,
} from '#api/java/lang/exceptions';
import { stringOf } from '#api/java/lang/object-methods';
import { type Enumeration, enumerationOf } from '#api/java/util/Enumeration';
import { UUID } from './UUID';

type Value = null | boolean | bigint | string | UUID | Int8Array | DataElement[];

/** The element's own value, whatever a subclass overrides. */
export let contentOf: (element: DataElement) => { readonly type: number; readonly value: Value };

/** A typed value in a service record. */
export class DataElement {
  static readonly NULL = 0x00;
  static readonly U_INT_1 = 0x08;
  static readonly U_INT_2 = 0x09;
  static readonly U_INT_4 = 0x0a;
  static readonly U_INT_8 = 0x0b;
  static readonly U_INT_16 = 0x0c;
  static readonly INT_1 = 0x10;
  static readonly INT_2 = 0x11;
  static readonly INT_4 = 0x12;
  static readonly INT_8 = 0x13;
  static readonly INT_16 = 0x14;
  static readonly UUID = 0x18;
  static readonly STRING = 0x20;
  static readonly BOOL = 0x28;
  static readonly DATSEQ = 0x30;
  static readonly DATALT = 0x38;
  static readonly URL = 0x40;
  readonly #type: number;
  readonly #value: Value;

  static {
    traceWith(this, (element, visit) => (visit(element.#value), 0));
    contentOf = (element) => ({ type: element.#type, value: element.#value });
    bindJava(this, {
      '<init>(IJ)V': (type: number, value: bigint) => new DataElement(type, value),
      '<init>(ILjava/lang/Object;)V': (type: number, value: UUID | Int8Array) => {
        // A String that is passed as an Object arrives unconverted.
        const isText = value !== null && !(value instanceof UUID || value instanceof Int8Array);
        return new DataElement(type, isText ? (stringOf(value) as string) : value);
      },
      'getLong()J': (element: DataElement) => element.#integer(),
    });
  }

  constructor(boolOrValueType: boolean | number);
  constructor(valueType: number, value: number | bigint | string | UUID | Int8Array);
  constructor(type: boolean | number, value?: unknown) {
    this.#type = typeof type === 'boolean' ? DataElement.BOOL : type | 0;
    const checked = typeof type === 'boolean' ? type : checkedValue(this.#type, value);
    if (checked === undefined)
      throw new IllegalArgumentException(`That is no value of data type ${this.#type}`);
    this.#value = checked;
  }

  addElement(elem: DataElement): void {
    this.insertElementAt(elem, this.#children().length);
  }

  insertElementAt(elem: DataElement, index: number): void {
    const children = this.#children();
    if (elem == null) throw new NullPointerException();
    if (index < 0 || index > children.length) throw new IndexOutOfBoundsException(`${index}`);
    children.splice(index, 0, elem);
  }

  removeElement(elem: DataElement): boolean {
    const children = this.#children();
    if (elem == null) throw new NullPointerException();
    const index = children.indexOf(elem);
    if (index >= 0) children.splice(index, 1);
    return index >= 0;
  }

  getSize(): number {
    return this.#children().length;
  }

  getDataType(): number {
    return this.#type;
  }

  getLong(): number {
    return Number(this.#integer());
  }

  getBoolean(): boolean {
    if (typeof this.#value !== 'boolean') throw this.#wrongType();
    return this.#value;
  }

  getValue(): string | UUID | Int8Array | Enumeration<DataElement> {
    const value = this.#value;
    if (typeof value === 'string' || value instanceof UUID) return value;
    return value instanceof Int8Array ? value.slice() : enumerationOf([...this.#children()]);
  }

  #integer(): bigint {
    if (typeof this.#value !== 'bigint') throw this.#wrongType();
    return this.#value;
  }

  #children(): DataElement[] {
    if (!Array.isArray(this.#value)) throw this.#wrongType();
    return this.#value;
  }

  #wrongType(): Error {
    return new ClassCastException(`The element's data type is ${this.#type}`);
  }
}

/** Undefined if `value` is not of the type. The low three bits of a number's type are the log of its size. */
function checkedValue(type: number, value: unknown): Value | undefined {
  const bytes = 1 << (type & 7);
  if (value === undefined) {
    if (type === DataElement.DATSEQ || type === DataElement.DATALT) return [];
    return type === DataElement.NULL ? null : undefined;
  }
  if (typeof value === 'bigint' || Number.isInteger(value)) {
    const integer = BigInt(value as number);
    const unsigned = type >= DataElement.U_INT_1 && type <= DataElement.U_INT_4;
    const signed = type >= DataElement.INT_1 && type <= DataElement.INT_8;
    const wrapped = signed ? BigInt.asIntN(bytes * 8, integer) : BigInt.asUintN(bytes * 8, integer);
    return (signed || unsigned) && wrapped === integer ? integer : undefined;
  }
  if (typeof value === 'string')
    return type === DataElement.STRING || type === DataElement.URL ? value : undefined;
  if (value instanceof UUID) return type === DataElement.UUID ? value : undefined;
  const wide = type === DataElement.U_INT_8 || type === DataElement.U_INT_16 || type === DataElement.INT_16;
  return wide && value instanceof Int8Array && value.length === bytes ? new Int8Array(value) : undefined;
}
