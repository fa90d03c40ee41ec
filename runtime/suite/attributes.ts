import { LIMITS, checkSize } from './limits';
import { asUtf8, latin1, withoutUtf16 } from './text';

export type Attributes = ReadonlyMap<string, string>;

/** A manifest's line holds 72 bytes. Most tools count the CR LF among them. */
const LINE_BYTES = 70;

const STANDARD_NAMES = [
  ...['Name', 'Vendor', 'Version', 'Icon', 'Jar-URL', 'Jar-Size', 'Jar-RSA-SHA1', 'Permissions'].map(
    (name) => `MIDlet-${name}`,
  ),
  'MicroEdition-Profile',
  'MicroEdition-Configuration',
];

/** Handsets forgave `Midlet-name`, so such suites exist. */
function standardName(name: string): string {
  const lower = name.toLowerCase();
  const numbered = /^midlet-(\d+)$/.exec(lower);
  if (numbered !== null) return `MIDlet-${numbered[1]}`;
  return STANDARD_NAMES.find((standard) => standard.toLowerCase() === lower) ?? name;
}

/** A line that starts with a space goes on from the last one, unless someone merely indented an attribute. */
function continues(line: string, last: string, isIndented: boolean): boolean {
  if (last.trim() === '') return false;
  if (/^[ \t]/.test(line)) {
    const wasFull = last.length >= LINE_BYTES - 3 && last.length <= LINE_BYTES + 2;
    const isAttribute = /^\s+((MIDlet|MicroEdition)-[\w-]+\s*:|[\w.-]+\s*:(\s|$))/i.test(line);
    return (wasFull && !isIndented) || !isAttribute;
  }
  // Base64 that a mail program or `openssl base64` broke into lines.
  return /^[A-Za-z0-9+/=]+\s*$/.test(line) && /[A-Za-z0-9+/]{40}$/.test(last.trimEnd().slice(-40));
}

/** Not `trimEnd`, which takes the byte 0xA0 of a UTF-8 character for a space. */
function withoutPadding(line: string): string {
  let end = line.length;
  while (line[end - 1] === ' ' || line[end - 1] === '\t') end--;
  return line.slice(0, end);
}

/** Joins wrapped lines. The text is still bytes here, because tools wrap in the middle of a character. */
function unwrap(text: string): string[] {
  const joined: string[] = [];
  let last = '';
  let padding = '';
  let isIndented = false;
  for (const line of text.split(/\r{0,2}\n|\r/)) {
    const body = withoutPadding(line);
    const tail = line.slice(body.length);
    const goesOn = continues(line, last, isIndented);
    if (!goesOn) isIndented = /^[ \t]/.test(line);
    if (goesOn) joined[joined.length - 1] += padding + body.replace(/^[ \t]/, '');
    else joined.push(body);
    // Space at the end of a full line is part of the value. Past the end, an editor added it.
    padding = line.length === LINE_BYTES + 2 ? tail : tail.slice(0, Math.max(0, LINE_BYTES - body.length));
    last = line;
  }
  return joined;
}

/**
 * Reads a JAD, or the main section of a manifest. Of two attributes with one name, the last counts.
 * `onLatin1` is called for each attribute that is not UTF-8.
 */
export function parseAttributes(
  bytes: Uint8Array,
  fileName: string,
  onLatin1?: () => void,
): Map<string, string> {
  checkSize(fileName, 'the list of attributes', bytes.length, LIMITS.descriptorBytes);
  const raw = latin1(withoutUtf16(bytes));
  const attributes = new Map<string, string>();
  let afterBlank = false;
  for (const line of unwrap(
    raw
      .replace(/^(\xef\xbb\xbf)+/, '')
      .replaceAll('\0', '')
      .replaceAll('\x1a', ''),
  )) {
    if (afterBlank && line.startsWith('Name:') && /\.mf$/i.test(fileName)) break;
    afterBlank = line === '';
    const colon = line.indexOf(':');
    const name = asUtf8(line.slice(0, Math.max(colon, 0))).trim();
    if (name === '' || name.startsWith('#')) continue;
    if (/[\x80-\xff]/.test(line) && asUtf8(line) === line) onLatin1?.();
    attributes.set(standardName(name), asUtf8(line.slice(colon + 1)).trim());
  }
  return attributes;
}

function wrap(line: string): string {
  const encoder = new TextEncoder();
  let wrapped = '';
  let used = 0;
  for (const letter of line) {
    const bytes = encoder.encode(letter).length;
    if (used + bytes > LINE_BYTES) [wrapped, used] = [`${wrapped}\r\n `, 1];
    wrapped += letter;
    used += bytes;
  }
  return wrapped;
}

export function writeManifest(attributes: Attributes): Uint8Array {
  const all = new Map([['Manifest-Version', '1.0'], ...attributes]);
  const lines = [...all].map(([name, value]) => `${wrap(`${name}: ${value}`)}\r\n`);
  return new TextEncoder().encode(`${lines.join('')}\r\n`);
}

/** A JAD's lines are never wrapped. */
export function writeJad(attributes: Attributes): Uint8Array {
  return new TextEncoder().encode([...attributes].map(([name, value]) => `${name}: ${value}\r\n`).join(''));
}
