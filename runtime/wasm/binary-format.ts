// How a WebAssembly module is written as bytes.

/** Bytes, nested in any way. */
export type Code = readonly (number | Code)[];

export const PAGE_BYTES = 65536;

/** One of these goes before an `if` or a `br_if` whose condition seldom or nearly always holds. They have no bytes. */
export const UNLIKELY: Code = [];
export const LIKELY: Code = [];

const SECTIONS = { type: 1, import: 2, function: 3, memory: 5, export: 7, branchHints: 0, code: 10 };
const HEADER = [0x00, 0x61, 0x73, 0x6d, 1, 0, 0, 0];

/** LEB128, the format's encoding of integers. The signed form of a count or an index is also a valid unsigned one. */
export function leb128(value: number): number[] {
  return value >= -64 && value < 64 ? [value & 0x7f] : [(value & 0x7f) | 0x80, ...leb128(value >> 7)];
}

/** `hints` is given an entry of the branch hint section for each `UNLIKELY` and `LIKELY`. */
export function flatten(code: Code, bytes: number[] = [], hints: Code[] = []): number[] {
  for (let i = 0; i < code.length; i++) {
    const part = code[i];
    if (typeof part === 'number') bytes.push(part);
    else if (part === UNLIKELY || part === LIKELY)
      hints.push([leb128(bytes.length), 1, Number(part === LIKELY)]);
    else flatten(part, bytes, hints);
  }
  return bytes;
}

export function list(items: Code): Code {
  return [leb128(items.length), items];
}

export function sized(code: Code): Code {
  return list(flatten(code));
}

/** A name in ASCII. */
export function nameOf(text: string): Code {
  return list(Array.from(text, (letter) => letter.charCodeAt(0)));
}

/** A module from the entries of its sections, which must be given in the format's order. */
export function moduleOf(sections: Partial<Record<keyof typeof SECTIONS, Code>>): Uint8Array<ArrayBuffer> {
  const parts = Object.entries(sections).map(([name, entries]) => [
    SECTIONS[name as keyof typeof SECTIONS],
    sized([name === 'branchHints' ? nameOf('metadata.code.branch_hint') : [], list(entries)]),
  ]);
  return new Uint8Array(flatten([HEADER, parts]));
}
