import { Region } from './layout';

/** Each takes a word of the frame, and a moment at every call until the method is optimised. */
export const MAX_LOCAL_CONSTANTS = 24;
const HOLDER = /\bk\d+(?=\.)/g;
const CONSTANT = /\bk\d+\b/g;

/**
 * Reads the constants that a method's loops look into at the top of its function, the innermost first. Within
 * a loop the engine learns too late that they are constant, and keeps the code that compiles a callee.
 */
export function withLocalConstants(layout: Region | null, body: string): string {
  const names = new Set<string>();
  const loops = layout === null ? [] : [layout];
  for (const { items } of loops) loops.push(...items.filter((item) => item instanceof Region));
  for (const { items } of loops.slice(1).reverse()) {
    const parts = items.flatMap((item) => (item instanceof Region ? [] : item.parts));
    const text = parts.filter((part) => typeof part === 'string').join('');
    for (const name of text.match(HOLDER) ?? []) if (names.size < MAX_LOCAL_CONSTANTS) names.add(name);
  }
  if (names.size === 0) return body;
  const copies = Array.from(names, (name) => `${name.toUpperCase()}=${name}`);
  return `var ${copies.join()};${body.replace(CONSTANT, (name) => (names.has(name) ? name.toUpperCase() : name))}`;
}
