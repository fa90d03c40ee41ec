// Triangles read copies of their textures in one array. V8 then knows its address and length as it compiles them.
// A copy has the texture's `columns` and `rows`, so masking a coordinate keeps it inside. Its mipmap levels follow it.
import { Mipmap, type TextureUnit } from './render-state';
import { MAX_TEXELS, type Texture } from './texture';

const { max } = Math;

/** There is room for the two largest textures, and after that for one tinted copy. */
export const TINTED_START = 2 * MAX_TEXELS;
export const TINTED_TEXELS = 256 * 256;
/** Only what is touched takes memory, and that is seldom as much as half. */
export const TEXELS = new Int32Array(TINTED_START + TINTED_TEXELS);
/** Where the texture is that the tinted copy was made from, or -1, and its colour. */
export const tinted = { start: -1, colour: 0 };

interface Entry {
  readonly texture: Texture;
  readonly start: number;
  readonly hasLevels: boolean;
}

let entries: Entry[] = [];
let used = 0;

/** Makes sure that each unit's texture is in the cache, and sets the unit's `start`. */
export function cacheTextures(units: readonly TextureUnit[]): void {
  let needed = 0;
  for (const unit of units) if (unit.texture !== null && entryOf(unit) === null) needed += sizeOf(unit);
  if (needed > 0 && used + needed > MAX_TEXELS) {
    entries = [];
    used = 0;
  }
  for (const unit of units) {
    if (unit.texture === null) continue;
    const entry = entryOf(unit) ?? addEntry(unit);
    if (unit.texture.hasChanged) copyIn(entry);
    unit.start = unit.readFrom = entry.start;
  }
}

/** Where a level starts, counted from the start of the copy. */
export function levelStart(columns: number, rows: number, level: number): number {
  let start = 0;
  for (let each = 0; each < level; each++) start += max(1, columns >> each) * max(1, rows >> each);
  return start;
}

function levelCount({ columns, rows }: Texture): number {
  return 32 - Math.clz32(max(columns, rows));
}

function entryOf({ texture, mipmap }: TextureUnit): Entry | null {
  const entry = texture!.entry < entries.length ? entries[texture!.entry] : null;
  return entry?.texture === texture && (entry.hasLevels || mipmap === Mipmap.None) ? entry : null;
}

function sizeOf({ texture, mipmap }: TextureUnit): number {
  return levelStart(texture!.columns, texture!.rows, mipmap === Mipmap.None ? 1 : levelCount(texture!));
}

function addEntry(unit: TextureUnit): Entry {
  const entry = { texture: unit.texture!, start: used, hasLevels: unit.mipmap !== Mipmap.None };
  used += sizeOf(unit);
  entry.texture.entry = entries.push(entry) - 1;
  entry.texture.changed();
  return entry;
}

function copyIn({ texture, start, hasLevels }: Entry): void {
  const { width, height, columns, rows, texels } = texture;
  texture.hasChanged = false;
  tinted.start = -1;
  if (width === columns && height === rows) {
    TEXELS.set(texels.subarray(0, width * height), start);
  } else {
    TEXELS.fill(0, start, start + columns * rows);
    for (let y = 0; y < height; y++)
      TEXELS.set(texels.subarray(y * width, (y + 1) * width), start + y * columns);
  }
  for (let level = 0; hasLevels && level + 1 < levelCount(texture); level++)
    halve(start + levelStart(columns, rows, level), max(1, columns >> level), max(1, rows >> level));
}

/** Writes the next mipmap level after a level, with a box filter. */
function halve(start: number, width: number, height: number): void {
  const right = width > 1 ? 1 : 0;
  const down = height > 1 ? width : 0;
  let to = start + width * height;
  for (let y = 0; y < height; y += 2) {
    for (let x = 0, at = start + y * width; x < width; x += 2, at += 2)
      TEXELS[to++] = mean(TEXELS[at], TEXELS[at + right], TEXELS[at + down], TEXELS[at + down + right]);
  }
}

function mean(a: number, b: number, c: number, d: number): number {
  return meanOfLanes(a, b, c, d) | (meanOfLanes(a >> 8, b >> 8, c >> 8, d >> 8) << 8);
}

function meanOfLanes(a: number, b: number, c: number, d: number): number {
  return (((a & 0xff00ff) + (b & 0xff00ff) + (c & 0xff00ff) + (d & 0xff00ff) + 0x20002) >> 2) & 0xff00ff;
}
