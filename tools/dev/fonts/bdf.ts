/** A character's bitmap. `top` is the number of its rows above the baseline. */
export interface Character {
  readonly code: number;
  readonly advance: number;
  readonly left: number;
  readonly top: number;
  readonly rows: readonly (readonly boolean[])[];
}

const CHARACTER = /^ENCODING (\d+)$.*?^DWIDTH (\d+).*?^BBX ([-\d ]+)$.*?^BITMAP\s*(.*?)^ENDCHAR/gms;

/** The characters of the Basic Multilingual Plane in a font in the Bitmap Distribution Format. */
export function parseBdf(text: string): Character[] {
  return [...text.matchAll(CHARACTER)]
    .map(([, code, advance, box, bitmap]) => {
      const [width, height, left, bottom] = box.split(' ').map(Number);
      const rows = (bitmap.match(/\w+/g) ?? []).map((hex) =>
        Array.from({ length: width }, (_, x) => (parseInt(hex[x >> 2], 16) & (8 >> (x & 3))) !== 0),
      );
      return cropped({ code: Number(code), advance: Number(advance), left, top: bottom + height, rows });
    })
    .filter(({ code }) => code <= 0xffff);
}

/** Removes blank rows and columns round the ink. */
export function cropped(character: Character): Character {
  const inked = character.rows.filter((row) => row.includes(true));
  if (inked.length === 0) return { ...character, left: 0, top: 0, rows: [] };
  const first = character.rows.indexOf(inked[0]);
  const from = Math.min(...inked.map((row) => row.indexOf(true)));
  const to = Math.max(...inked.map((row) => row.lastIndexOf(true))) + 1;
  const rows = character.rows.slice(first, character.rows.indexOf(inked.at(-1)!) + 1);
  return {
    ...character,
    left: character.left + from,
    top: character.top - first,
    rows: rows.map((row) => row.slice(from, to)),
  };
}
