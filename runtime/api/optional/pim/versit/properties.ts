// The lines that vCard 2.1, vCard 3.0 and vCalendar 1.0 share: `NAME;PARAMETER;KEY=VALUE:value`.

export interface Property {
  readonly name: string;
  /** The values of all its parameters in capitals, such as `HOME` and `BASE64`, without their keys. */
  readonly parameters: readonly string[];
  /** Decoded from quoted-printable, but with its backslashes. */
  readonly value: string;
}

const LINE_LENGTH = 75;

/** `decode` gives the text of quoted-printable bytes, in the character set that is named, if one is. */
export function readProperties(
  text: string,
  decode: (bytes: Uint8Array, charset?: string) => string,
): Property[] {
  const lines: string[][] = [];
  let continues = false;
  let isQuoted = false;
  for (const line of text.split(/\r\n|\r|\n/)) {
    const isFolded = /^[ \t]/.test(line) && lines.length > 0;
    if (!continues && !isFolded) {
      lines.push([]);
      isQuoted = /QUOTED-PRINTABLE/i.test(line.split(':', 1)[0]);
    }
    const piece: string = isFolded && !continues ? line.slice(1) : line;
    continues = isQuoted && piece.endsWith('=');
    lines.at(-1)!.push(continues ? piece.slice(0, -1) : piece);
  }
  return lines.flatMap((pieces) => {
    const line = pieces.join('');
    const colon = line.indexOf(':');
    if (colon < 0) return [];
    const [name, ...pairs] = line.slice(0, colon).toUpperCase().split(';');
    const parameters = pairs
      .flatMap((pair) => pair.slice(pair.indexOf('=') + 1).split(','))
      .map((each) => each.trim());
    const charset = pairs.find((pair) => pair.startsWith('CHARSET='))?.slice('CHARSET='.length);
    const unquote = (escapes: string): string =>
      decode(
        Uint8Array.from(escapes.slice(1).split('='), (hex) => parseInt(hex, 16)),
        charset,
      );
    const raw = line.slice(colon + 1);
    const value = parameters.includes('QUOTED-PRINTABLE') ? raw.replace(/(?:=[\da-f]{2})+/gi, unquote) : raw;
    return [{ name: name.slice(name.lastIndexOf('.') + 1).trim(), parameters, value }];
  });
}

/** The parts of a value between separators that no backslash escapes. */
export function splitValue(value: string, separators: string): string[] {
  const parts = [''];
  for (const [token] of value.matchAll(/\\[\\;,nN]|[^]/g)) {
    if (separators.includes(token)) parts.push('');
    else parts[parts.length - 1] += /^\\n$/i.test(token) ? '\n' : token.at(-1);
  }
  return parts;
}

/** Version 3.0 escapes line breaks with a backslash. The older formats use quoted-printable for all but ASCII. */
export function writeProperty(
  name: string,
  types: readonly string[],
  parts: readonly string[],
  isVersion3: boolean,
): string {
  const head = [
    name,
    ...types.map((type) => (isVersion3 && !type.includes('=') ? `TYPE=${type}` : type)),
  ].join(';');
  const special = isVersion3 ? /[\\;,]/g : /[\\;]/g;
  const value = parts.map((part) => part.replace(special, '\\$&')).join(';');
  if (isVersion3)
    return `${head}:${value.replace(/\r\n|\r|\n/g, '\\n')}`.replace(
      new RegExp(`.{${LINE_LENGTH - 1}}(?=.)`, 'gsu'),
      '$&\r\n ',
    );
  if (/^[ -~]*$/.test(value)) return `${head}:${value}`;
  const quoted = Array.from(new TextEncoder().encode(value), (byte) =>
    byte > 32 && byte < 127 && byte !== 61
      ? String.fromCharCode(byte)
      : `=${byte.toString(16).toUpperCase().padStart(2, '0')}`,
  );
  const folded = quoted
    .map((each, at) => (at > 0 && at % (LINE_LENGTH / 3) === 0 ? `=\r\n${each}` : each))
    .join('');
  return `${head};ENCODING=QUOTED-PRINTABLE;CHARSET=UTF-8:${folded}`;
}

/** NaN for a text that is no date. A time with no zone is in UTC, as the handset is. */
export function readDate(text: string): number {
  const [, ...parts] = /^\s*(\d{4})-?(\d\d)-?(\d\d)(?:T(\d\d):?(\d\d):?(\d\d))?/.exec(text) ?? [];
  const [year, month, day, ...clock] = parts.map((part) => Number(part ?? 0));
  return Date.UTC(year, month - 1, day, ...clock);
}

/** A date outside the years 0 to 9999 has no such form, and is moved to the nearest that has. */
export function writeDate(time: number): string {
  const nearest = Math.max(Date.parse('0000-01-01'), Math.min(Date.parse('9999-12-31'), time));
  return new Date(nearest).toISOString().replace(/[-:]|\.\d+/g, '');
}
