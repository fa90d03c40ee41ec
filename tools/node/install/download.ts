import { InputError } from '#kernel/input-error';
import { LIMITS, checkSize } from '#suite/limits';
import { printable } from '#suite/text';

/** How long a server may stay silent, before its answer or within it. */
const SILENCE_MS = 15_000;

export interface Download {
  /** Where the redirects ended. */
  readonly url: string;
  /** Null when the server says that nothing changed. */
  readonly body: Uint8Array | null;
  /** Request headers that ask for this file only if it has changed. */
  readonly conditions: Record<string, string>;
}

function conditionsOf(headers: Headers): Record<string, string> {
  const [tag, date] = [headers.get('etag'), headers.get('last-modified')];
  return tag !== null ? { 'if-none-match': tag } : date !== null ? { 'if-modified-since': date } : {};
}

/** Fetches a file of a JAR's size at the most. Any failure is an `InputError`. */
export async function download(url: string, conditions: Record<string, string> = {}): Promise<Download> {
  const name = printable(url);
  const aborter = new AbortController();
  const silence = setTimeout(() => aborter.abort(new Error('the server does not answer')), SILENCE_MS);
  try {
    const response = await fetch(url, { headers: conditions, signal: aborter.signal });
    if (response.status === 304) return { url: response.url, body: null, conditions };
    if (!response.ok) throw new InputError(`${name}: the server answered ${response.status}`);
    checkSize(name, 'the download', Number(response.headers.get('content-length')), LIMITS.jarBytes);
    const chunks: Uint8Array[] = [];
    let length = 0;
    for await (const chunk of (response.body ?? []) as AsyncIterable<Uint8Array>) {
      checkSize(name, 'the download', (length += chunk.length), LIMITS.jarBytes);
      chunks.push(chunk);
      silence.refresh();
    }
    return { url: response.url, body: Buffer.concat(chunks), conditions: conditionsOf(response.headers) };
  } catch (error) {
    if (error instanceof InputError) throw error;
    const { message, cause } = error as Error & { cause?: Error };
    throw new InputError(`${name}: cannot be downloaded: ${cause?.message || message}`);
  } finally {
    clearTimeout(silence);
    aborter.abort();
  }
}
