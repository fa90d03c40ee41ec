import { DrawnString } from './drawn-string';
import { max, min } from './integers';
import type { TextRun } from './text-run';
import type { Surface } from './surface';
import { combine, transformedWidth, transformedX, transformedY } from './transform';

const { abs } = Math;

/** A surface remembers this many strings that show. Past that, it forgets the oldest. */
const MOST_SHOWING = 1024;
/** How many strings may be added before those that no longer show are dropped. */
const SPARE = 256;
/** A string that is hidden is forgotten within twice this many frames, before other art can resemble it. */
const FRAMES_PER_CHECK = 16;
/** Painting a smaller rectangle is cheaper than looking for the strings under it. */
export const SMALLEST_COVER = 2048;
/** Copies of a string this close together are its shadow or outline. */
const SHADOW = 3;

/**
 * The strings drawn on a surface. Drawing only appends to it, and drops what a large rectangle covers.
 * Whether a string still shows is read from the pixels when somebody asks, so any kind of painting hides it.
 */
export class TextRecord {
  count = 0;
  #strings: DrawnString[] = [];
  #limit = SPARE;
  #frames = 0;
  readonly #surface: Surface;

  constructor(surface: Surface) {
    this.#surface = surface;
  }

  /** Notes a string that has just been drawn at (x, y), within the given edges. */
  add(
    textRun: TextRun,
    colour: number,
    x: number,
    y: number,
    left: number,
    top: number,
    right: number,
    bottom: number,
  ): void {
    this.#append(textRun, colour, x, y, 0, left, top, right, bottom);
    if (this.count >= this.#limit) this.#prune();
  }

  /** Notes that a rectangle has been painted over. */
  cover(left: number, top: number, right: number, bottom: number): void {
    if (this.count !== 0 && (right - left) * (bottom - top) >= SMALLEST_COVER)
      this.#drop(left, top, right, bottom);
  }

  /** Takes on the strings of a surface that was drawn with its corner at (x, y), within the given edges. */
  carry(
    source: TextRecord,
    transform: number,
    x: number,
    y: number,
    left: number,
    top: number,
    right: number,
    bottom: number,
  ): void {
    const { width, height } = source.#surface;
    for (let i = 0; i < source.count; i++) {
      const old = source.#strings[i];
      const columns = old.right - old.left;
      const rows = old.bottom - old.top;
      const boxX = x + transformedX(transform, width, height, old.left, old.top, columns, rows);
      const boxY = y + transformedY(transform, width, height, old.left, old.top, columns, rows);
      const boxRight = min(right, boxX + transformedWidth(transform, columns, rows));
      const boxBottom = min(bottom, boxY + transformedWidth(transform, rows, columns));
      if (boxRight <= max(left, boxX) || boxBottom <= max(top, boxY)) continue;
      const cornerX = x + transformedX(transform, width, height, old.x, old.y, 1, 1);
      const cornerY = y + transformedY(transform, width, height, old.x, old.y, 1, 1);
      const turned = combine(old.transform, transform);
      this.#append(
        old.textRun,
        old.colour,
        cornerX,
        cornerY,
        turned,
        max(left, boxX),
        max(top, boxY),
        boxRight,
        boxBottom,
      );
    }
    if (this.count >= this.#limit) this.#prune();
  }

  /** Notes that the surface has been shown as a frame. */
  endFrame(): void {
    if (++this.#frames % FRAMES_PER_CHECK !== 0 || this.count === 0) return;
    if (this.#strings[0].frame < this.#frames - FRAMES_PER_CHECK) this.#prune();
  }

  replaceWith(source: TextRecord): void {
    this.count = 0;
    this.#limit = source.#limit;
    this.carry(source, 0, 0, 0, 0, 0, this.#surface.width, this.#surface.height);
  }

  /** The strings that show, in drawing order. A shadow counts once, and letters drawn one by one join up. */
  texts(): string[] {
    const showing = this.#showing();
    const distinct = showing.filter(
      (string, i) => showing.findLastIndex((later) => repeats(string, later)) === i,
    );
    const texts: string[] = [];
    distinct.forEach((string, i) => {
      const joint = i === 0 ? null : jointBetween(distinct[i - 1], string);
      texts.push(joint === null ? string.text : texts.pop() + joint + string.text);
    });
    return texts;
  }

  #append(
    textRun: TextRun,
    colour: number,
    x: number,
    y: number,
    transform: number,
    left: number,
    top: number,
    right: number,
    bottom: number,
  ): void {
    if (this.count === this.#strings.length) this.#strings.push(new DrawnString());
    const string = this.#strings[this.count++];
    string.frame = this.#frames;
    string.textRun = textRun;
    string.colour = colour & 0xffffff;
    string.x = x | 0;
    string.y = y | 0;
    string.transform = transform;
    string.left = left | 0;
    string.top = top | 0;
    string.right = right | 0;
    string.bottom = bottom | 0;
  }

  #drop(left: number, top: number, right: number, bottom: number): void {
    const strings = this.#strings;
    const coversAll = (right - left) * (bottom - top) === this.#surface.pixels.length;
    let kept = 0;
    for (let i = coversAll ? this.count : 0; i < this.count; i++) {
      const string = strings[i];
      if (string.left >= left && string.top >= top && string.right <= right && string.bottom <= bottom)
        continue;
      if (kept !== i) {
        strings[i] = strings[kept];
        strings[kept] = string;
      }
      kept++;
    }
    this.count = kept;
  }

  #showing(): DrawnString[] {
    if (this.count === 0) return [];
    const inked = new Uint8Array(this.#surface.pixels.length);
    const showing: DrawnString[] = [];
    // Most strings are drawn again in every frame, and then only the newest needs a look at the pixels.
    const newestAt = new Map<number, DrawnString>();
    for (let i = this.count - 1; i >= 0; i--) {
      const string = this.#strings[i];
      const corner = (string.y << 16) ^ string.x;
      if (newestAt.get(corner)?.coincides(string)) continue;
      newestAt.set(corner, string);
      if (string.shows(this.#surface, inked)) showing.push(string);
    }
    return showing.reverse();
  }

  #prune(): void {
    this.#strings = this.#showing().slice(-MOST_SHOWING);
    this.count = this.#strings.length;
    this.#limit = this.count + SPARE;
  }
}

function repeats(a: DrawnString, b: DrawnString): boolean {
  const near = a.text.length === 1 ? 1 : SHADOW;
  return a.text === b.text && abs(a.x - b.x) <= near && abs(a.y - b.y) <= near;
}

/** What stands between two letters of one text: nothing or a space. Null if they are not that. */
function jointBetween(a: DrawnString, b: DrawnString): string | null {
  if (a.text.length !== 1 || b.text.length !== 1 || a.face !== b.face || a.y !== b.y) return null;
  const gap = b.x - a.x - a.face.width(a.text);
  if (gap === a.face.width(' ')) return ' ';
  return gap === 0 || gap === 1 ? '' : null;
}
