import { toInt } from '#api/java/lang/casts';
import { countedString } from '#api/java/lang/JavaString';
import { ClassCastException } from '#api/java/lang/exceptions';
import { claimMemory } from '#api/java/lang/memory';
import { PhonePromise, meter } from '#kernel';
import { objectFromApi, objectsFromApi, primitivesFromApi, stringsToApi } from '../bridge/conversions';
import { dotted } from '../classfile/descriptors';
import type { JavaClass } from '../link/java-class';
import { newArray, pin, storable } from './arrays';
import { again, divideByZero, nullPointer, outOfBounds, overflow, throwable } from './faults';
import { adopt, construct } from './layouts';
import * as numbers from './numbers';
import { blocks, endSlice, save, thread } from './unwinding';

function isInstance(value: object | null, type: JavaClass): boolean {
  return value !== null && type.machine.classOf(value).isSubtypeOf(type);
}

/** The rest of `checkcast`, for a value that failed the quick test. */
function cast(value: object | null, type: JavaClass): void {
  if (value === null || isInstance(value, type)) return;
  const actual = type.machine.classOf(value);
  throw new ClassCastException(`${dotted(actual.name)} cannot be cast to ${dotted(type.name)}`);
}

/** All that generated code can name, beside the constants of its scope. */
export function runtime(): Record<string, unknown> {
  return {
    $adopt: adopt,
    $again: again,
    $blank: (type: JavaClass) => type.machine.layouts.of(type).blank(),
    $blocks: blocks,
    $cast: cast,
    $claim: claimMemory,
    $construct: construct,
    $divideByZero: divideByZero,
    $divideLongs: numbers.divideLongs,
    // The engine cannot inline a proxy. It would otherwise put the scheduler in every loop, in place of callees.
    $endSlice: new Proxy(endSlice, {}),
    $fround: Math.fround,
    $highOf: numbers.highOf,
    $imul: Math.imul,
    $initialise: (type: JavaClass) => blocks(type.machine.statics.initialise(type)),
    $isInstance: isInstance,
    $longProductHigh: numbers.longProductHigh,
    $longToBigInt: numbers.longToBigInt,
    $longToFloat: numbers.longToFloat,
    $meter: meter,
    $newArray: newArray,
    $nullPointer: nullPointer,
    $objectFromApi: objectFromApi,
    $objectsFromApi: objectsFromApi,
    $outOfBounds: outOfBounds,
    $overflow: overflow,
    $pin: pin,
    $primitivesFromApi: primitivesFromApi,
    $productHigh: numbers.productHigh,
    $Promise: PhonePromise,
    $remainderOfLongs: numbers.remainderOfLongs,
    $save: save,
    $shiftLeft: numbers.shiftLeft,
    $shiftRight: numbers.shiftRight,
    $shiftRightUnsigned: numbers.shiftRightUnsigned,
    $storable: storable,
    $string: countedString,
    $stringsToApi: stringsToApi,
    $thread: thread,
    $throwable: throwable,
    $toInt: toInt,
    $toLong: numbers.toLong,
    $trunc: Math.trunc,
  };
}
