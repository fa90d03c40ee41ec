// Searching and cutting Java's strings. What changes nothing gives the same object back.
import { OBJECT_BYTES, charge } from '#kernel';
import { Character } from './Character';
import { JavaString, blankString, counted, holdsAt } from './JavaString';
import { checkRange, notNull } from './checks';
import { ArrayIndexOutOfBoundsException, StringIndexOutOfBoundsException } from './exceptions';
import { claimMemory } from './memory';
import { moveOwnUnits, moveUnits } from './text';

const { max, min } = Math;

const LONGEST_SHARED = 4096;

function cut(string: JavaString, start: number, end: number): JavaString {
  const count = end - start;
  if (count === string.count) return string;
  const { units } = string;
  // The heap counts only the part, so a small part must not keep a large array alive.
  if (units.length > LONGEST_SHARED && count < units.length >> 2)
    return counted(stringOfUnits(units, string.start + start, count));
  return counted(new JavaString(units, string.start + start, count, null));
}

function outside(string: JavaString, start: number, end: number): never {
  throw new StringIndexOutOfBoundsException(`begin ${start}, end ${end}, length ${string.count}`);
}

export function substring(string: JavaString, start: number, end: number): JavaString {
  if (start < 0 || end > string.count || start > end) outside(string, start, end);
  return cut(string, start, end);
}

/** Cuts spaces and control characters. */
export function trim(string: JavaString): JavaString {
  const { units, start } = string;
  let from = 0;
  let end = string.count;
  while (from < end && units[start + from] <= 32) from++;
  while (from < end && units[start + end - 1] <= 32) end--;
  return cut(string, from, end);
}

export function concat(string: JavaString, other: JavaString): JavaString {
  const count = string.count + notNull(other).count;
  if (other.count === 0) return string;
  claimMemory(OBJECT_BYTES + count);
  charge(count >> 2);
  const both = blankString(count);
  moveOwnUnits(string.units, string.start, string.count, both.units, both.start);
  moveOwnUnits(other.units, other.start, other.count, both.units, both.start + string.count);
  return both;
}

export function replaceUnit(string: JavaString, old: number, replacement: number): JavaString {
  const { units, start, count } = string;
  charge(count >> 1);
  const result = blankString(count);
  const { units: target } = result;
  let changes = 0;
  for (let at = start, to = result.start, end = start + count; at < end; at++, to = (to + 1) | 0) {
    const unit = units[at];
    // All ones where the unit is the old one: a branch here would be mispredicted.
    const change = (((unit ^ old) - 1) >> 31) & (old ^ replacement);
    target[to] = unit ^ change;
    changes |= change;
  }
  return changes === 0 ? string : counted(result);
}

function unitInCase(unit: number, upper: boolean): number {
  return upper ? Character.toUpperCase(unit) : Character.toLowerCase(unit);
}

/** Character by character, as CLDC does, so the length never changes. */
export function inCase(string: JavaString, upper: boolean): JavaString {
  const { units, start, count } = string;
  charge(count >> 1);
  let same = 0;
  while (same < count && unitInCase(units[start + same], upper) === units[start + same]) same++;
  if (same === count) return string;
  const result = blankString(count);
  for (let at = 0; at < count; at++) result.units[result.start + at] = unitInCase(units[start + at], upper);
  return counted(result);
}

export function compare(string: JavaString, other: JavaString): number {
  const shared = min(string.count, notNull(other).count);
  for (let at = 0; at < shared; at++) {
    const difference = string.units[string.start + at] - other.units[other.start + at];
    if (difference !== 0) return difference;
  }
  return string.count - other.count;
}

export function startsWith(string: JavaString, part: JavaString, index: number): boolean {
  return (
    index >>> 0 <= string.count && notNull(part).count <= string.count - index && holdsAt(string, part, index)
  );
}

export function indexOfUnit(string: JavaString, unit: number, from: number): number {
  const { units, start, count } = string;
  const end = start + count;
  for (let at = start + min(max(from, 0), count); at < end; at++) if (units[at] === unit) return at - start;
  return -1;
}

export function lastIndexOfUnit(string: JavaString, unit: number, from: number): number {
  const { units, start, count } = string;
  for (let at = min(from, count - 1); at >= 0; at--) if (units[start + at] === unit) return at;
  return -1;
}

export function indexOfPart(string: JavaString, part: JavaString, from: number): number {
  if (notNull(part).count === 0) return min(max(from, 0), string.count);
  const { units, start } = string;
  const first = part.units[part.start];
  for (let at = max(from, 0), last = string.count - part.count; at <= last; at++) {
    if (units[start + at] === first && holdsAt(string, part, at)) return at;
  }
  return -1;
}

export function getChars(
  string: JavaString,
  start: number,
  end: number,
  target: Uint16Array,
  offset: number,
): void {
  checkRange({ length: string.count }, start, end - start, StringIndexOutOfBoundsException);
  checkRange(target, offset, end - start, ArrayIndexOutOfBoundsException);
  moveUnits(string.units, string.start + start, end - start, target, offset);
}

/** A copy of a checked range of a midlet's array. */
export function stringOfUnits(units: Uint16Array, offset: number, count: number): JavaString {
  const string = blankString(max(0, count | 0));
  moveUnits(units, offset | 0, string.count, string.units, string.start);
  return string;
}
