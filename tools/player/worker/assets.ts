import type { AssetUrls } from './protocol';

/** The first of these files that exists. A phone cannot wait, so the request is synchronous. */
function fetchNow(urls: readonly string[]): Uint8Array {
  for (const url of urls) {
    const request = new XMLHttpRequest();
    request.open('GET', url, false);
    request.responseType = 'arraybuffer';
    request.send();
    if (request.status === 200) return new Uint8Array(request.response as ArrayBuffer);
  }
  throw new Error(`The player could not load ${urls[0]}`);
}

/** Loads each asset when it is first needed. */
export class Assets {
  readonly loaded = new Map<string, Uint8Array>();

  constructor(private readonly urls: AssetUrls) {}

  get(name: string): Uint8Array {
    if (!this.loaded.has(name)) this.loaded.set(name, fetchNow(this.urls[name] ?? [name]));
    return this.loaded.get(name)!;
  }
}
