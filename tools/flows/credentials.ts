// Takes passwords, keys and session tokens out of recorded traffic. Data has one character for each byte.
import { unescape } from 'node:querystring';
import { SECRET_NAME, URL_PASSWORD } from '#driver/session/requests';
import type { Header } from '#kernel/network';

/**
 * A named value in a query or form, in JSON, in XML or HTML, or on a line of its own. The value is matched apart,
 * and only after a secret name, since another's value may hold a field, as a URL or a JSON text does.
 */
const FIELDS: readonly (readonly [name: RegExp, value: RegExp])[] = [
  [/(?<![\w.%[\]-])([\w.%[\]-]{1,64})=(?!\\?["'])/g, /[^&;\s"<#]+/y],
  [/(?<![\w:.-])([\w:.-]{1,64}) ?= ?\\?"/g, /[^"<]+?(?=\\?"|<|$)/y],
  [/(?<![\w:.-])([\w:.-]{1,64}) ?= ?'/g, /[^'<]+/y],
  [/"([^"\\]{1,64})"\s*:\s*"/g, /(?:[^"\\]|\\.){1,8192}/y],
  [/\\"([^"\\]{1,64})\\"\s*:\s*\\"/g, /(?:[^"\\]|\\[^"]){1,8192}/y],
  [/"([^"\\]{1,64})\\?"\s*:\s*/g, /\d+/y],
  [/<([\w:.-]{1,64})(?:\s[^<>]{0,256})?>/g, /[^<]+/y],
  [/<([\w:.-]{1,64})(?:\s[^<>]{0,256})?>\s*<!\[CDATA\[/g, /[^]+?(?=\]\]>|$)/y],
  [/\sname=["']([^"'<>]{1,64})["'][^<>]{0,256}?\s(?:value|content)=["']/gi, /[^"'<]+/y],
  [/^([\w-]{1,64}):[ \t]*/gm, /[^\r\n]+/y],
];
/** The word before the credentials of an `Authorization` header. */
const SCHEME = /^(basic|bearer|digest|oauth|ntlm|negotiate) /i;
/** A shorter value is masked only under its own name, since it may well turn up elsewhere by chance. */
const MIN_TRACED_LENGTH = 6;
const MAX_TRACED = 2000;

/** As long as the value, so that lengths in the data stay true. A number stays a number. */
const maskOf = (value: string): string => (/^\d+$/.test(value) ? '1' : 'x').repeat(value.length);

function secretSpans(data: string): [start: number, end: number][] {
  const spans: [number, number][] = [];
  for (const [name, value] of FIELDS) {
    for (let match; (match = name.exec(data)) !== null;) {
      if (!SECRET_NAME.test(match[1])) continue;
      value.lastIndex = name.lastIndex;
      if (!value.exec(data)?.[0].trim()) continue;
      spans.push([name.lastIndex, value.lastIndex]);
      name.lastIndex = value.lastIndex;
    }
  }
  return spans;
}

const isSecretHeader = (name: string): boolean => SECRET_NAME.test(name) && !/authenticate$/i.test(name);

/** The values of the cookies in a header. What follows the first in `Set-Cookie` are its attributes. */
const cookiesIn = (name: string): RegExp => (/^set-/i.test(name) ? /^([^=]*=)([^;]*)/g : /(=)([^;]*)/g);

/** It first learns the credentials of a whole run, so that one is also masked where a server echoes it. */
export class Credentials {
  readonly #values = new Set<string>();
  #pattern: RegExp | null = null;

  learn(url: string, headers: readonly Header[], data: readonly string[]): void {
    const password = URL_PASSWORD.exec(url)?.[2];
    if (password !== undefined) this.#add(password);
    for (const [name, value] of headers) {
      if (!isSecretHeader(name)) continue;
      const token = value.replace(SCHEME, '');
      if (/cookie/i.test(name)) for (const cookie of value.matchAll(cookiesIn(name))) this.#add(cookie[2]);
      else this.#add(token);
      if (/^basic /i.test(value))
        this.#add(
          Buffer.from(token, 'base64')
            .toString('latin1')
            .replace(/^[^:]*:/, ''),
        );
    }
    for (const each of [url, ...headers.map(([, value]) => value), ...data])
      for (const span of secretSpans(each)) this.#add(each.slice(...span));
  }

  /** Each credential becomes `*`, which a reply's URL takes for any text. */
  maskUrl(url: string): string {
    return this.#mask(url.replace(/^(\w+:\/\/)[^/?#]*@/, '$1*@'), () => '*');
  }

  maskHeader([name, value]: Header): Header {
    if (/cookie/i.test(name))
      return [
        name,
        value.replace(cookiesIn(name), (_, before: string, cookie: string) => before + maskOf(cookie)),
      ];
    if (!isSecretHeader(name)) return [name, this.maskData(value)];
    const scheme = SCHEME.exec(value)?.[0] ?? '';
    return [name, scheme + maskOf(value.slice(scheme.length))];
  }

  maskData(data: string): string {
    return this.#mask(data, maskOf);
  }

  #add(value: string): void {
    const decoded = Buffer.from(unescape(value.replaceAll('+', ' '))).toString('latin1');
    for (const form of [value, decoded, encodeURIComponent(value)])
      if (form.length >= MIN_TRACED_LENGTH && this.#values.size < MAX_TRACED) this.#values.add(form);
    this.#pattern = null;
  }

  #mask(data: string, mask: (value: string) => string): string {
    let [masked, copied] = ['', 0];
    for (const [start, end] of secretSpans(data).sort(([a], [b]) => a - b)) {
      if (end <= copied) continue;
      masked += data.slice(copied, start) + mask(data.slice(Math.max(start, copied), end));
      copied = end;
    }
    masked += data.slice(copied);
    if (this.#values.size === 0) return masked;
    const longestFirst = (): string[] => [...this.#values].sort((a, b) => b.length - a.length);
    this.#pattern ??= new RegExp(
      longestFirst()
        .map((value) => value.slice(0, 4096).replace(/\W/g, '\\$&'))
        .join('|'),
      'g',
    );
    return masked.replace(this.#pattern, mask);
  }
}
