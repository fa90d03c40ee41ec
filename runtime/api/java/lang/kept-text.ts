// Strings that the API stores for a getter to hand back. See `keepsStrings` in `member-facts.ts`.
import { OBJECT_BYTES } from '#kernel';
import { JavaString } from './JavaString';
import { claimMemory } from './memory';

/** A script's string, or the String object of a Java midlet. `String(text)` gives its characters. */
export type KeptText = string | JavaString;

/** Takes a string from a midlet to store it. A Java String was counted against the heap when it was made. */
export function keepText(given: unknown): KeptText {
  if (given instanceof JavaString) return given;
  const text = String(given);
  claimMemory(OBJECT_BYTES + text.length);
  return text;
}

export function keepOptionalText(given: unknown): KeptText | null {
  return given == null ? null : keepText(given);
}

/** Types a getter's result as scripts see it. The bridge passes a String object on as it is. */
export function handBack(text: KeptText): string;
export function handBack(text: KeptText | null): string | null;
export function handBack(text: KeptText | null): KeptText | null {
  return text;
}
