import { readListing, type ClassListing } from '#api/listing';
import cldc10 from '../api/signatures/cldc-1.0.txt';
import cldc11 from '../api/signatures/cldc-1.1.txt';
import jsr135 from '../api/optional/mmapi/signatures.txt';
import midp10 from '../api/signatures/midp-1.0.txt';
import midp20 from '../api/signatures/midp-2.0.txt';

/** The oldest platform, and then each list that adds to those before it. */
export const LEVELS = [
  { adds: null, list: cldc10 },
  { adds: null, list: midp10 },
  { adds: 'cldc', list: cldc11 },
  { adds: 'midp', list: midp20 },
  { adds: 'jsr-135', list: jsr135 },
] as const;

export const PLATFORM_LISTS: readonly string[] = LEVELS.map(({ list }) => list);

const listings = new Map<string, (ClassListing | undefined)[]>();

/** A class as each of `LEVELS` lists it. */
export function listingsOf(className: string): readonly (ClassListing | undefined)[] {
  const known = listings.get(className);
  if (known !== undefined) return known;
  const found = PLATFORM_LISTS.map((list) => readListing(list, className));
  if (found.some(Boolean)) listings.set(className, found);
  return found;
}

/** The full name of a class, such as `java/util/Vector` for `Vector`. */
export function classNamed(lists: readonly string[], simpleName: string): string | undefined {
  for (const list of lists) {
    const end = list.indexOf(`/${simpleName} public`);
    const line = end < 0 ? '' : list.slice(list.lastIndexOf('\n', end) + 1, end + simpleName.length + 1);
    if (line.startsWith('class ')) return line.slice('class '.length);
  }
  return undefined;
}
