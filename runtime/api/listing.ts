/**
 * Reads the lists in `signatures`. A class's line is followed by those of its members:
 *
 *     class NAME MODIFIERS extends PARENT|- implements A,B|-
 *     field OWNER NAME DESCRIPTOR MODIFIERS [= CONSTANT]
 *     method OWNER NAME DESCRIPTOR MODIFIERS [throws A,B]
 */

export interface MemberListing {
  readonly kind: string;
  readonly name: string;
  readonly descriptor: string;
  /** Words such as `public` and `static`, with commas between them. */
  readonly modifiers: string;
  /** What follows the modifiers on its line. */
  readonly rest: string;
}

export interface ClassListing {
  readonly modifiers: string;
  readonly parent: string | null;
  readonly interfaces: readonly string[];
  readonly members: readonly MemberListing[];
}

/** By list, where each class's line starts, or its listing once that has been read. */
const indexes = new Map<string, Map<string, number | ClassListing>>();

function indexOf(signatures: string): Map<string, number | ClassListing> {
  let index = indexes.get(signatures);
  if (index !== undefined) return index;
  indexes.set(signatures, (index = new Map()));
  for (const match of signatures.matchAll(/^class (\S+)/gm)) index.set(match[1], match.index);
  return index;
}

export function listedClasses(signatures: string): string[] {
  return [...indexOf(signatures).keys()];
}

/** Parses only this class's lines, because a midlet uses few of the classes. */
export function readListing(signatures: string, className: string): ClassListing | undefined {
  const index = indexOf(signatures);
  let listing = index.get(className);
  if (typeof listing === 'number') index.set(className, (listing = parseListing(signatures, listing)));
  return listing;
}

function parseListing(signatures: string, start: number): ClassListing {
  const end = signatures.indexOf('\nclass ', start);
  const [head, ...lines] = signatures
    .slice(start, end < 0 ? undefined : end)
    .trimEnd()
    .split('\n');
  const words = head.split(' ');
  return {
    modifiers: words[2],
    parent: words[4] === '-' ? null : words[4],
    interfaces: words[6] === '-' ? [] : words[6].split(','),
    members: lines.map((line) => {
      const parts = line.split(' ');
      return {
        kind: parts[0],
        name: parts[2],
        descriptor: parts[3],
        modifiers: parts[4],
        rest: parts.slice(5).join(' '),
      };
    }),
  };
}

const FLAGS: Readonly<Record<string, number>> = {
  public: 0x1,
  protected: 0x4,
  static: 0x8,
  final: 0x10,
  interface: 0x600,
  abstract: 0x400,
};

/** Modifiers as a class file's access flags. */
export function flagsOf(modifiers: string): number {
  let flags = 0;
  for (const word of modifiers.split(',')) flags |= FLAGS[word];
  return flags;
}
