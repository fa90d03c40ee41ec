// Java's values, between the places where the machine keeps them and the wire.
import { javaString } from '#api/java/lang/JavaString';
import { propertyOf } from '#jvm/bridge/accessors';
import { classNameIn } from '#jvm/classfile/descriptors';
import { JavaClass } from '#jvm/link/java-class';
import type { JavaField } from '#jvm/link/members';
import { highHalfOf } from '#jvm/vm/layouts';
import { longToBigInt } from '#jvm/vm/numbers';
import type { Mirrors } from './mirrors';
import { ErrorCode, type PacketReader, type PacketWriter, demand } from './packets';

/** Where a value is kept: a property of a field's holder, a slot of a frame or an element of an array. */
export interface Cell {
  readonly holder: object;
  readonly key: string | number;
  /** Where the high half is, if it is a `long` that Java code holds. */
  readonly highKey?: string | number;
  /** Only its first letter is known for a local variable. */
  readonly descriptor: string;
}

type Width = 'Uint8' | 'Int8' | 'Uint16' | 'Int16' | 'Int32' | 'Float32' | 'Float64';

const NUMBERS: Readonly<Record<string, readonly [bytes: number, width: Width] | undefined>> = {
  Z: [1, 'Uint8'],
  B: [1, 'Int8'],
  C: [2, 'Uint16'],
  S: [2, 'Int16'],
  I: [4, 'Int32'],
  F: [4, 'Float32'],
  D: [8, 'Float64'],
};

export function isPrimitive(descriptor: string): boolean {
  return descriptor === 'J' || NUMBERS[descriptor] !== undefined;
}

export function slotCell(slots: unknown[], slot: number, descriptor: string): Cell {
  return { holder: slots, key: slot, highKey: slot + 1, descriptor };
}

export function elementCell(array: object, index: number, descriptor: string): Cell {
  return { holder: array, key: descriptor === 'J' ? 2 * index : index, highKey: 2 * index + 1, descriptor };
}

/** `object` is null for a static field. */
export function fieldCell({ machine }: Mirrors, field: JavaField, object: object | null): Cell {
  const { owner, info, isStatic } = field;
  const { descriptor } = info;
  demand(isStatic || object !== null, ErrorCode.INVALID_FIELDID);
  if (owner.file === null) {
    const holder = isStatic ? (machine.layouts.constructorOf(owner) ?? {}) : object!;
    return { holder, key: propertyOf(field), descriptor };
  }
  const holder = isStatic ? machine.statics.holderOf(field) : object!;
  return { holder, key: field.property, highKey: highHalfOf(field), descriptor };
}

export function writeObject(out: PacketWriter, mirrors: Mirrors, object: object | null): void {
  out.byte(mirrors.tagOf(object).charCodeAt(0)).id(mirrors.idOf(object));
}

/** A slot that is not yet set may hold anything, and then reads as zero or null. Objects always have their tag. */
export function writeValue(out: PacketWriter, mirrors: Mirrors, cell: Cell, isTagged = true): void {
  const { holder, key, highKey, descriptor } = cell;
  const value: unknown = Reflect.get(holder, key);
  if (!isPrimitive(descriptor)) {
    const object = typeof value === 'string' ? javaString(value) : typeof value === 'object' ? value : null;
    return writeObject(out, mirrors, object);
  }
  if (isTagged) out.byte(descriptor.charCodeAt(0));
  const numberOf = (held: unknown): number => (typeof held === 'object' ? 0 : Number(held ?? 0));
  if (descriptor !== 'J') {
    const [bytes, width] = NUMBERS[descriptor]!;
    return out.add(bytes)[`set${width}`](0, numberOf(value));
  }
  const long =
    highKey === undefined
      ? BigInt((value as number | undefined) ?? 0)
      : longToBigInt(numberOf(value), numberOf(Reflect.get(holder, highKey)));
  out.add(8).setBigInt64(0, long);
}

/** Reads a value that has no tag, and stores it. */
export function storeValue(input: PacketReader, mirrors: Mirrors, cell: Cell): void {
  const { holder, key, highKey, descriptor } = cell;
  // The API's own fields have invariants that only its methods keep.
  demand(highKey !== undefined, ErrorCode.NOT_IMPLEMENTED);
  if (descriptor === 'J') {
    const [high, low] = [input.int(), input.int()];
    Object.assign(holder, { [key]: low, [highKey]: high });
  } else if (isPrimitive(descriptor)) {
    const [bytes, width] = NUMBERS[descriptor]!;
    Reflect.set(holder, key, input.take(bytes)[`get${width}`](0));
  } else {
    const object = mirrors.objectOrNull(input.id());
    demand(
      object === null || descriptor.length === 1 || fits(mirrors, object, descriptor),
      ErrorCode.TYPE_MISMATCH,
    );
    Reflect.set(holder, key, object);
  }
}

function fits({ machine }: Mirrors, object: object, descriptor: string): boolean {
  const type = machine.loader.tryLoad(classNameIn(descriptor));
  return type instanceof JavaClass && machine.classes.isInstance(object, type);
}
