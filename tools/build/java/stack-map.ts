// The StackMap attribute of the CLDC specification's appendix 1, which a handset's verifier checks code against.
import { classNameIn } from '#jvm/classfile/descriptors';
import {
  NULL,
  SECOND_HALF,
  type Type,
  UNINITIALISED_THIS,
  UNUSABLE,
  isReturnAddress,
  isUninitialised,
  isWide,
} from '#jvm/ir/types';
import { table, u2 } from './class-writer';

const TAGS = [UNUSABLE, 'I', 'F', 'D', 'J', NULL, UNINITIALISED_THIS];
const OBJECT_TAG = 7;
const NEW_OBJECT_TAG = 8;

/** The types with which an offset is entered. An uninitialised one holds the offset of its `new`. */
export interface StackMapEntry {
  readonly offset: number;
  readonly locals: readonly Type[];
  readonly stack: readonly Type[];
}

/** The attribute's body. A subroutine's return address has become null. */
export function writeStackMap(
  entries: readonly StackMapEntry[],
  classIndex: (name: string) => number,
): Buffer {
  const item = (type: Type): Buffer => {
    const tag = TAGS.indexOf(isReturnAddress(type) ? NULL : type);
    if (tag >= 0) return Buffer.of(tag);
    return isUninitialised(type)
      ? Buffer.of(NEW_OBJECT_TAG, ...u2(Number(type.slice(1))))
      : Buffer.of(OBJECT_TAG, ...u2(classIndex(classNameIn(type))));
  };
  const items = (types: readonly Type[]): Buffer =>
    table(
      types
        .slice(0, types.findLastIndex((type) => type !== UNUSABLE) + 1)
        .filter((type, at) => type !== SECOND_HALF || !isWide(types[at - 1]))
        .map((type) => item(type === SECOND_HALF ? UNUSABLE : type)),
    );
  return table(
    entries.map(({ offset, locals, stack }) => Buffer.concat([u2(offset), items(locals), items(stack)])),
  );
}
