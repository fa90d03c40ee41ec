// Where Java's names for encodings mean something else than they do to iconv-lite, which follows browsers.

/** By a pattern of Java's names, in small letters and without punctuation, the library's name. */
const ALIASES: readonly (readonly [RegExp, string])[] = [
  [/^(l1|(cs)?(iso)?latin1|(cp|ibm)?819|isoir100)$/, 'iso88591'],
  [/^(l5|(csiso)?latin5|(cp|ibm)?920|isoir148)$/, 'iso88599'],
  [/^(latin0|(cp|ibm)?923|iso885915fdis)$/, 'iso885915'],
  [/^((us|cs)?ascii7?|us|(iso)?646(us|irv)?|(cp|ibm)367|isoir6|ansix3419\d\d)$/, 'ascii'],
  [/^(unicodebigunmarked|(iso10646)?ucs2)$/, 'utf16be'],
  [/^unicodelittleunmarked$/, 'utf16le'],
  [/^unicode(big)?$/, 'utf16'],
  [/^(unicodelittle|utf16lebom)$/, 'utf16lebom'],
  [/^unicode11utf8$/, 'utf8'],
  [/^tis620(2533)?$/, 'iso885911'],
  [/^euccn$/, 'gb2312'],
  [/^ansi1251$/, 'windows1251'],
  // The library also has these, which are no character encodings or none of Java's.
  [/^(base64|hex|binary|utf7(imap)?|ucs4.*)$/, ''],
];

/** The library's name for one of Java's, or an empty string if it can have none. */
export function libraryName(name: string): string {
  const plain = name
    .toLowerCase()
    .replace(/^x-|:\d{4}$|[-_.]/g, '')
    .replace(/^8859/, 'iso8859');
  return ALIASES.find(([names]) => names.test(plain))?.[1] ?? (/^[a-z\d]+$/.test(plain) ? plain : '');
}

interface MarkedEncoding {
  /** The byte order in which it writes, and in which it reads a text that has no mark. */
  readonly order: string;
  readonly other: string;
  readonly writesMark: boolean;
}

/** The encodings that look for a byte order mark. */
export const MARKED_ENCODINGS: ReadonlyMap<string, MarkedEncoding> = new Map([
  ['utf16', { order: 'utf16be', other: 'utf16le', writesMark: true }],
  ['utf16lebom', { order: 'utf16le', other: 'utf16be', writesMark: true }],
  ['utf32', { order: 'utf32be', other: 'utf32le', writesMark: false }],
  ['utf32bebom', { order: 'utf32be', other: 'utf32le', writesMark: true }],
  ['utf32lebom', { order: 'utf32le', other: 'utf32be', writesMark: true }],
]);

/** The library reads these as the Windows code pages that extend them. */
export const WIDENED_BY_LIBRARY: readonly string[] = ['iso88599', 'iso885911'];
