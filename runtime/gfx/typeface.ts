import { type Bitmap, FontFile } from './font-file';
import { Glyph, type Styling } from './glyph';
import { TextRun } from './text-run';

const { ceil, floor, max, min, round } = Math;

export interface FontChoice {
  /** The line height in pixels. */
  readonly height: number;
  readonly monospace: boolean;
  readonly bold: boolean;
  readonly italic: boolean;
}

/** Gives the bytes of a file under `assets`. */
export type AssetReader = (name: string) => Uint8Array;

/** The size of the font file for each line height. A taller line enlarges the glyphs of a shorter one. */
const SIZES = [
  6, 6, 6, 6, 6, 6, 6, 6, 7, 7, 8, 8, 9, 10, 10, 11, 12, 12, 13, 14, 14, 15, 16, 17, 17, 18, 19, 20, 20, 22,
  22, 22, 24, 24,
];
const CJK_SIZE = 12;
/** The first code of the scripts and symbols that only the CJK file has. */
const CJK_START = 0x2100;
/** Latin, Greek and Cyrillic are looked up in an array. */
const COMMON_CODES = 0x500;

/** Drawn strings are kept in this many slots, each of which holds the latest that came to it. */
const RUN_SLOTS = 512;
const LONGEST_KEPT = 256;

const NOTHING: Bitmap = { advance: 0, left: 0, top: 0, width: 0, height: 0, at: () => false };
/** Controls, marks of direction and joining, low surrogates, variation selectors, the BOM. */
const INVISIBLE = /\p{Cc}|\p{Cf}|[\udc00-\udfff]|\p{Variation_Selector}/u;

/** The glyphs of one face, style and line height. */
export class Typeface {
  readonly height: number = 0;
  readonly baseline: number = 0;
  readonly #file: FontFile;
  readonly #styling: Styling;
  readonly #bold: boolean;
  readonly #read: AssetReader;
  readonly #common = Array<Glyph | null>(COMMON_CODES).fill(null);
  readonly #rare = new Map<number, Glyph>();
  #latest = new TextRun(this, '', 0);
  readonly #runs = Array.from({ length: RUN_SLOTS }, () => this.#latest);
  #cjk: FontFile | undefined;

  constructor(
    readonly choice: FontChoice,
    read: AssetReader,
  ) {
    const { height, monospace, bold, italic } = choice;
    const scale = ceil(height / (SIZES.length - 1));
    const name = `${monospace ? 'mono' : 'sans'}${bold ? '-bold' : ''}-${SIZES[floor(height / scale)]}`;
    this.#file = new FontFile(read(`fonts/${name}.bin`));
    const ascent = this.#file.ascent * scale;
    const leading = height - ascent - this.#file.descent * scale;
    this.height = height;
    this.baseline = ascent + min(leading, leading >> 1);
    this.#styling = { baseline: this.baseline, scale, smear: false, italic };
    this.#bold = bold;
    this.#read = read;
  }

  glyph(code: number): Glyph {
    if (code < COMMON_CODES) return (this.#common[code] ??= this.#build(code));
    let glyph = this.#rare.get(code);
    if (glyph === undefined) this.#rare.set(code, (glyph = this.#build(code)));
    return glyph;
  }

  width(text: string): number {
    return text === this.#latest.text ? this.#latest.width : this.measure(text);
  }

  textRun(text: string): TextRun {
    const { length } = text;
    if (length === 0 || length > LONGEST_KEPT) return new TextRun(this, text, this.measure(text));
    // A few letters tell most strings apart, for less than a Map would take to hash them.
    const hash =
      length * 97 + text.charCodeAt(0) * 41 + text.charCodeAt(length >> 1) * 13 + text.charCodeAt(length - 1);
    const slot = hash & (RUN_SLOTS - 1);
    let run = this.#runs[slot];
    if (run.text !== text) run = this.#runs[slot] = new TextRun(this, text, this.measure(text));
    return (this.#latest = run);
  }

  measure(text: string, from = 0, to = text.length): number {
    let width = 0;
    for (let i = from; i < to; i++) width += this.glyph(text.charCodeAt(i)).advance;
    return width;
  }

  #build(code: number): Glyph {
    if (code === 9) return this.glyph(32);
    const bitmap = this.#file.find(code) ?? (INVISIBLE.test(String.fromCharCode(code)) ? NOTHING : undefined);
    if (bitmap !== undefined) return new Glyph(bitmap, this.#styling);
    const wide =
      code < CJK_START ? undefined : (this.#cjk ??= new FontFile(this.#read('fonts/cjk.bin'))).find(code);
    if (wide === undefined) return new Glyph(this.#missing(), this.#styling);
    const scale = max(1, floor(this.height / (CJK_SIZE + 1)));
    const baseline = max(this.baseline, this.#cjk!.ascent * scale);
    return new Glyph(wide, { ...this.#styling, baseline, scale, smear: this.#bold && scale > 1 });
  }

  /** An empty box, for a character that no font has. */
  #missing(): Bitmap {
    const { advance } = this.#file.find(48)!;
    const width = advance - 1;
    const height = round(this.#file.ascent * 0.8);
    const at = (x: number, y: number): boolean => x === 0 || y === 0 || x === width - 1 || y === height - 1;
    return { advance, left: 0, top: height, width, height, at };
  }
}

const typefaces = new Map<string, Typeface>();

/** All phones share typefaces, since a glyph never changes. `read` is kept for good, so it must hold no phone. */
export function typefaceFor(choice: FontChoice, read: AssetReader): Typeface {
  const key = `${choice.height} ${choice.monospace} ${choice.bold} ${choice.italic}`;
  let typeface = typefaces.get(key);
  if (typeface === undefined) typefaces.set(key, (typeface = new Typeface(choice, read)));
  return typeface;
}
