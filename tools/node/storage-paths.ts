import type { StorageKey } from '#kernel';

/** Ends a file's name. No folder's name has a dot, so a key can also be the start of another. */
export const ENDING = '.bin';
/** Ends a folder that holds only the first part of a long name. */
const CONTINUED = '+';
const LONGEST = 200;

/**
 * Any text as a name that every disk accepts and keeps apart from every other: a capital is `_` and
 * its small letter, and any other sign is `%` and its code unit. The empty text is `%`.
 */
function escape(name: string): string {
  const escaped = name.replace(/[^a-z\d-]|^(?=(con|prn|aux|nul|com\d|lpt\d)$)./g, (unit) =>
    /[A-Z]/.test(unit) ? `_${unit.toLowerCase()}` : `%${unit.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
  return escaped || '%';
}

function unescape(escaped: string): string {
  return escaped.replace(/_(.)|%([\da-f]{4})?/g, (_, letter?: string, code?: string) =>
    code === undefined ? (letter?.toUpperCase() ?? '') : String.fromCharCode(parseInt(code, 16)),
  );
}

/** The folder of the keys that start with `key`, with `/` between its parts. Its own file adds ENDING. */
export function pathOf(key: StorageKey): string {
  const cut = new RegExp(`.{${LONGEST}}(?=.{5})`, 'g');
  return key.map((name) => escape(name).replace(cut, `$&${CONTINUED}/`)).join('/');
}

/** The key of a file, or null if it is not one that a key gives, such as a backup that an editor left. */
export function keyOf(file: string): StorageKey | null {
  const key = file.slice(0, -ENDING.length).replaceAll(`${CONTINUED}/`, '').split('/').map(unescape);
  return pathOf(key) + ENDING === file ? key : null;
}
