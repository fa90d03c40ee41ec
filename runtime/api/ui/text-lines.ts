import type { Font } from '#api/javax/microedition/lcdui/Font';
import { charge } from '#kernel';

/** One line of wrapped text. */
export interface Line {
  readonly text: string;
  /** Where the line begins in the whole text. */
  readonly start: number;
  readonly width: number;
  /** Whether a line break in the text ends it. */
  readonly broken: boolean;
}

const LINE_FEED = 10;
const RETURN = 13;
const SPACE = 32;
const HYPHEN = 45;
const TAB = 9;
/** From here on, scripts are written without spaces and may break after any character. */
const IDEOGRAPHS = 0x2e80;

/**
 * Breaks text at line feeds, else between words, else between characters. There is always a last line,
 * which may be empty. So may the first, if `room` is only the rest of a row and no word fits it.
 */
export function wrap(text: string, font: Font, width: number, room = width): Line[] {
  const lines: Line[] = [];
  charge(text.length);
  for (let start = 0; ; room = width) {
    let end = start;
    let used = 0;
    let boundary = start;
    let usedAtBoundary = 0;
    let code = 0;
    for (; end < text.length; end++) {
      code = text.charCodeAt(end);
      if (code === TAB) code = SPACE;
      if (code === LINE_FEED || code === RETURN) break;
      const advance = font.charWidth(code);
      if (used + advance > room && (end > start || room < width)) break;
      used += advance;
      if (code === SPACE || code === HYPHEN || code >= IDEOGRAPHS) {
        boundary = end + 1;
        usedAtBoundary = used;
      }
    }
    const last = end === text.length;
    const broken = !last && (code === LINE_FEED || code === RETURN);
    let next = end + (code === RETURN && text.charCodeAt(end + 1) === LINE_FEED ? 2 : 1);
    if (!last && !broken && code !== SPACE) {
      if (boundary > start || room < width) [end, used] = [boundary, usedAtBoundary];
      next = end;
    }
    lines.push({ text: text.slice(start, end).replaceAll('\t', ' '), start, width: used, broken });
    if (last) return lines;
    start = next;
  }
}

export function widest(lines: readonly Line[]): number {
  return lines.reduce((most, line) => Math.max(most, line.width), 0);
}

/** Text as one line of at most `width` pixels, with dots where it was cut. */
export function crop(text: string, font: Font, width: number): string {
  const line = text.slice(0, Math.max(0, width)).trim().replace(/\s+/g, ' ');
  if (font.stringWidth(line) <= width) return line;
  let end = 0;
  for (let room = width - font.stringWidth('..'); end < line.length; end++) {
    room -= font.charWidth(line.charCodeAt(end));
    if (room < 0) break;
  }
  return `${line.slice(0, end).trimEnd()}..`;
}
