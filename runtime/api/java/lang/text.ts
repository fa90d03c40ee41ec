const { fromCharCode } = String;
const { imul, min } = Math;

/** Few enough arguments for every engine's stack. */
const CHUNK = 4096;
/** From this length, the engine's decoder is worth its call. */
const LONG_TEXT = 256;

let asciiDecoder: TextDecoder | undefined;

function isAscii(units: Uint16Array | Uint8Array, start: number, end: number): boolean {
  let bits = 0;
  for (let at = start; at < end; at++) bits |= units[at];
  return bits < 0x80;
}

/** `String.hashCode`. */
export function hashOfString(text: string): number {
  let hash = 0;
  for (let at = 0; at < text.length; at++) hash = (imul(hash, 31) + text.charCodeAt(at)) | 0;
  return hash;
}

/** The string of the code units from `start` up to `end`. */
export function textOf(units: Uint16Array | Uint8Array, start = 0, end = units.length): string {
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

/** `String.trim`, which cuts spaces and control characters. */
export function trimmed(text: string): string {
  let start = 0;
  let end = text.length;
  while (start < end && text.charCodeAt(start) <= 32) start++;
  while (start < end && text.charCodeAt(end - 1) <= 32) end--;
  return text.slice(start, end);
}
