const { fromCharCode } = String;
const { min } = Math;

/** Few enough arguments for every engine's stack. */
const CHUNK = 4096;
/** Up to this length, a loop is faster than a view of the array is made. */
const SHORT_TEXT = 48;
/** From this length, V8's decoder is worth its call. */
const LONG_TEXT = 256;

let asciiDecoder: TextDecoder | undefined;

function isAscii(units: Uint16Array | Uint8Array, start: number, end: number): boolean {
  let bits = 0;
  for (let at = start; at < end; at++) bits |= units[at];
  return bits < 0x80;
}

function shortTextOf(units: Uint16Array | Uint8Array, at: number, end: number): string {
  let text = '';
  for (; at + 4 <= end; at += 4) text += fromCharCode(units[at], units[at + 1], units[at + 2], units[at + 3]);
  for (; at < end; at++) text += fromCharCode(units[at]);
  return text;
}

/** The string of the code units from `start` up to `end`. */
export function textOf(units: Uint16Array | Uint8Array, start = 0, end = units.length): string {
  if (end - start <= SHORT_TEXT) return shortTextOf(units, start, end);
  if (end - start >= LONG_TEXT && isAscii(units, start, end)) {
    return (asciiDecoder ??= new TextDecoder()).decode(new Uint8Array(units.subarray(start, end)));
  }
  let text = '';
  for (let at = start; at < end; at += CHUNK) {
    text += fromCharCode.apply(null, units.subarray(at, min(end, at + CHUNK)) as unknown as number[]);
  }
  return text;
}

/** Copies the code units from `start` up to `end` into `target`. */
export function copyUnits(text: string, start: number, end: number, target: Uint16Array, at: number): void {
  for (let from = start; from < end; from++) target[at++] = text.charCodeAt(from);
}

/** Copies `count` code units, and calls nothing of either array, so one may be a midlet's. */
export function moveUnits(
  units: Uint16Array,
  from: number,
  count: number,
  target: Uint16Array,
  to: number,
): void {
  for (const end = from + count; from < end; from++, to = (to + 1) | 0) target[to] = units[from];
}

/** The same between arrays that no midlet has seen. */
export function moveOwnUnits(
  units: Uint16Array,
  from: number,
  count: number,
  target: Uint16Array,
  to: number,
): void {
  if (count > SHORT_TEXT) target.set(units.subarray(from, from + count), to);
  else moveUnits(units, from, count, target, to);
}
