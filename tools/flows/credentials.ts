// Takes passwords, keys and session tokens out of recorded traffic. Data has one character for each byte.
import { unescape } from 'node:querystring';
import type { Header } from '#kernel/network';

/** The names of headers, parameters and fields whose values are taken for credentials. */
const SECRET_NAME =
  /pass|pwd|secret|token|auth(?!or(?!i[sz]ation))|cookie|session|credential|signature|ticket|api.?key|access.?key|(^|[^a-z])(key|pin|pw|sid|ssid|sig|otp|hash|jwt)([^a-z]|$)/i;
/** A named value in a query or form, in JSON, in XML, or on a line of its own. */
const FIELDS = [
  /(?<![\w.%-])([\w.%-]{1,64})=(?!["'])([^&;\s"'<#]+)/dg,
  /(?<![\w:.-])([\w:.-]{1,64})=["']([^"'<]+)/dg,
  /"([^"\\]{1,64})"\s*:\s*(?:"((?:[^"\\]|\\.){1,8192})|(\d+))/dg,
  /<([\w:.-]{1,64})(?:\s[^<>]{0,256})?>([^<]+)</dg,
  /^([\w-]{1,64}):[ \t]*([^\r\n]+)/dgm,
];
/** A shorter value is masked only under its own name, since it may well turn up elsewhere by chance. */
const MIN_TRACED_LENGTH = 6;
const MAX_TRACED = 2000;

/** As long as the value, so that lengths in the data stay true. A number stays a number. */
const maskOf = (value: string): string => (/^\d+$/.test(value) ? '1' : 'x').repeat(value.length);

function secretSpans(data: string): [start: number, end: number][] {
  return FIELDS.flatMap((field) =>
    [...data.matchAll(field)]
      .filter(
        (match) => SECRET_NAME.test(match[1]) && match.at(match[2] === undefined ? 3 : 2)!.trim() !== '',
      )
      .map(({ indices }) => indices![2] ?? indices![3]),
  ) as [number, number][];
}

/** It first learns the credentials of a whole run, so that one is also masked where a server echoes it. */
export class Credentials {
  readonly #values = new Set<string>();
  #pattern: RegExp | null = null;

  learn(url: string, headers: readonly Header[], data: readonly string[]): void {
    const password = /^\w+:\/\/[^/?#@:]*:([^/?#@]*)@/.exec(url)?.[1];
    if (password !== undefined) this.#add(password);
    for (const [name, value] of headers) {
      if (!SECRET_NAME.test(name)) continue;
      const token = /cookie/i.test(name) ? /=([^;]*)/.exec(value)?.[1] : value.split(' ').at(-1);
      this.#add(token ?? '');
      if (/^basic /i.test(value))
        this.#add(
          Buffer.from(token!, 'base64')
            .toString('latin1')
            .replace(/^[^:]*:/, ''),
        );
    }
    for (const each of [url, ...headers.map(([, value]) => value), ...data])
      for (const span of secretSpans(each)) this.#add(each.slice(...span));
  }

  /** Each credential becomes `*`, which a reply's URL takes for any text. */
  maskUrl(url: string): string {
    return this.#mask(url.replace(/^(\w+:\/\/)[^/?#@]*@/, '$1*@'), () => '*');
  }

  maskHeader([name, value]: Header): Header {
    if (/cookie/i.test(name)) {
      const cookies = /^set-/i.test(name) ? /=[^;]*/ : /=[^;]*/g;
      return [name, value.replace(cookies, (each) => `=${maskOf(each.slice(1))}`)];
    }
    const isSecret = SECRET_NAME.test(name) && !/authenticate$/i.test(name);
    return [
      name,
      isSecret
        ? value.replace(/^(\w+ )?(.*)/, (_, scheme = '', rest) => scheme + maskOf(rest))
        : this.maskData(value),
    ];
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
