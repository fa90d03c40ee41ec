import { type ClassListing, readListing } from '#api/listing';
import { OPTIONAL_APIS } from '#api/registry';
import cldc10 from '../api/signatures/cldc-1.0.txt';
import cldc11 from '../api/signatures/cldc-1.1.txt';
import javaExtras from '../api/signatures/java-extras.txt';
import midp10 from '../api/signatures/midp-1.0.txt';
import midp20 from '../api/signatures/midp-2.0.txt';
import vmErrors from '../api/signatures/vm-errors.txt';

/** A version of the platform or an optional API, with the list of its classes and members. */
export interface ApiList {
  readonly id: string;
  readonly title: string;
  readonly signatures: string;
  readonly packages?: readonly string[];
  readonly isEverywhere?: boolean;
}

export const CLDC_11: ApiList = { id: 'cldc-1.1', title: 'CLDC 1.1', signatures: cldc11 };
export const MIDP_20: ApiList = { id: 'midp-2.0', title: 'MIDP 2.0', signatures: midp20 };
export const CLDC_10: ApiList = { id: 'cldc-1.0', title: 'CLDC 1.0', signatures: cldc10, isEverywhere: true };
export const MIDP_10: ApiList = { id: 'midp-1.0', title: 'MIDP 1.0', signatures: midp10, isEverywhere: true };

/** The oldest platform comes first, so the first list with a member is the least that it asks for. */
export const PLATFORM_LISTS: readonly ApiList[] = [CLDC_10, MIDP_10, CLDC_11, MIDP_20];

/** The little of Java SE that Softkey gives every handset. */
export const JAVA_SE: ApiList = {
  id: 'java-se',
  title: 'Java SE',
  signatures: vmErrors + javaExtras,
  isEverywhere: true,
};

export interface Listed extends ClassListing {
  readonly list: ApiList;
}

const listings = new Map<string, Listed[]>();

/** A class as each list that has it lists it. */
export function listingsOf(className: string): readonly Listed[] {
  const known = listings.get(className);
  if (known !== undefined) return known;
  const packageName = className.slice(0, className.lastIndexOf('/'));
  const lists = [
    ...(className.startsWith('java') ? [...PLATFORM_LISTS, JAVA_SE] : []),
    ...OPTIONAL_APIS.filter(({ packages }) => packages.includes(packageName)),
  ];
  const found = lists.flatMap((list) => {
    const listing = readListing(list.signatures, className);
    return listing === undefined ? [] : { ...listing, list };
  });
  if (found.length > 0) listings.set(className, found);
  return found;
}

/** The listings of these classes and of all their ancestors. */
export function familyOf(classNames: readonly string[]): Listed[] {
  const names = new Set([...classNames, 'java/lang/Object']);
  const family: Listed[] = [];
  for (const name of names) {
    for (const listing of listingsOf(name)) {
      family.push(listing);
      for (const ancestor of [listing.parent ?? name, ...listing.interfaces]) names.add(ancestor);
    }
  }
  return family;
}

/** The full name of a class, such as `java/util/Vector` for `Vector`. */
export function classNamed(lists: readonly ApiList[], simpleName: string): string | undefined {
  for (const { signatures } of lists) {
    const end = signatures.indexOf(`/${simpleName} public`);
    const line =
      end < 0 ? '' : signatures.slice(signatures.lastIndexOf('\n', end) + 1, end + simpleName.length + 1);
    if (line.startsWith('class ')) return line.slice('class '.length);
  }
  return undefined;
}
