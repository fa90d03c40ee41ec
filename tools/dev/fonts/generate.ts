// Rebuilds assets/fonts. docs/reference/drawing.md says what to install first.
// usage: node tools/dev/run.js tools/dev/fonts/generate.ts FUSION_PIXEL_12PX.woff
import { spawnSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { type Character, cropped, parseBdf } from './bdf';
import { encodeFont } from './encode';

const DEJAVU = '/usr/share/fonts/truetype/dejavu';
const MISC_FIXED = '/usr/share/fonts/X11/misc';
/** Outlines rasterise badly at the smallest sizes, so those come from fonts that were drawn in pixels. */
const TINY: Record<number, string> = { 6: '4x6', 7: '5x8', 8: '6x10', 9: '6x10' };
const SMALLEST_SANS = 9;
/** Handsets had narrow letters. Below this size, narrow ones run together. */
const SMALLEST_CONDENSED = 12;
const SIZES = [6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 22, 24];

/** Latin with Romanian and Vietnamese, Greek, Cyrillic, punctuation, currencies, arrows and a few shapes. */
const COMMON =
  /[ -~\xa0-\u017f\u0192\u01a0\u01a1\u01af\u01b0\u0218-\u021b\u02c6\u02c7\u02d8-\u02dd\u0384-\u03ce\u0400-\u045f\u0490-\u049b\u04a2\u04a3\u04ae-\u04b3\u04ba\u04bb\u04d8\u04d9\u04e8\u04e9\u1ea0-\u1ef9\u2010-\u2015\u2018-\u2022\u2026\u2030\u2039\u203a\u20ac\u2116\u2122\u2190-\u2193\u2212\u221a\u221e\u2248\u2260\u2264\u2265\u25a0\u25a1\u25b2\u25b6\u25ba\u25bc\u25c0\u25c4\u25cb\u25cf\u2660\u2663\u2665\u2666]/;

function convert(program: string, ...parameters: string[]): Character[] {
  // Version 35 of FreeType's interpreter hints for black and white in both directions.
  const env = { ...process.env, FREETYPE_PROPERTIES: 'truetype:interpreter-version=35' };
  const { stdout, error } = spawnSync(program, parameters, { env, encoding: 'latin1', maxBuffer: 1 << 26 });
  if (error || !stdout) throw new Error(`${program} could not read ${parameters.at(-1)}`, { cause: error });
  return parseBdf(stdout);
}

function rasterise(file: string, size: number): Character[] {
  return convert('otf2bdf', '-r', '72', '-p', String(size), file);
}

function isCommon({ code }: Character): boolean {
  return COMMON.test(String.fromCharCode(code));
}

/** Widens each stroke by a pixel, unless that would close a gap, as in an m. */
function emboldened(character: Character): Character {
  const rows = character.rows.map((row) =>
    [...row, false].map((ink, x) => ink || (row[x - 1] && !row[x + 1])),
  );
  return cropped({ ...character, advance: character.advance + 1, rows });
}

function proportional(character: Character): Character {
  const advance = character.rows.length === 0 ? character.advance - 2 : character.rows[0].length + 1;
  return /\d/.test(String.fromCharCode(character.code)) ? character : { ...character, left: 0, advance };
}

/**
 * Writes fonts that share a baseline. The line must hold the ascenders and descenders of `sample`.
 * Accents on capitals may reach above it.
 */
function write(fonts: Record<string, Character[]>, sample = 'Hbdfl(gjpqy'): void {
  const measured = Object.values(fonts)
    .flat()
    .filter(({ code }) => sample.includes(String.fromCharCode(code)));
  const ascent = Math.max(...measured.map(({ top }) => top));
  const descent = Math.max(...measured.map(({ top, rows }) => rows.length - top));
  for (const [name, characters] of Object.entries(fonts)) {
    writeFileSync(`assets/fonts/${name}.bin`, encodeFont(characters, ascent, descent));
  }
}

function dejaVu(name: string, size: number): Character[] {
  return rasterise(`${DEJAVU}/DejaVuSans${name}.ttf`, size).filter(isCommon);
}

function miscFixed(name: string): Character[] {
  return convert('pcf2bdf', `${MISC_FIXED}/${name}.pcf.gz`).filter(isCommon);
}

for (const size of SIZES) {
  const mono = size in TINY ? miscFixed(TINY[size]) : dejaVu('Mono', size);
  const width = size < SMALLEST_CONDENSED ? '' : 'Condensed';
  const sans = size < SMALLEST_SANS ? mono.map(proportional) : dejaVu(width, size);
  write({
    [`sans-${size}`]: sans,
    [`sans-bold-${size}`]: size < SMALLEST_SANS ? sans.map(emboldened) : dejaVu(`${width}-Bold`, size),
    [`mono-${size}`]: mono,
    [`mono-bold-${size}`]: size in TINY ? mono.map(emboldened) : dejaVu('Mono-Bold', size),
  });
}

write({ cjk: rasterise(process.argv[2], 12).filter(({ code }) => code >= 0x2100) }, '国語한');
