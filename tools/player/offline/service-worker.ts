// Serves a static site from the browser's cache. A file's name changes with its content, so a cached
// file is never stale, and a redeploy downloads only the names that are new.
import { FILES, type OfflineList } from '../contracts/site';
import { keptCacheName, siteCacheName } from './cache-names';

/** How long the page waits for a newer release of itself before the cached one is used. */
const TIMEOUT_MS = 3000;

interface WorkerEvent {
  readonly request: Request;
  waitUntil(work: Promise<unknown>): void;
  respondWith(response: Promise<Response>): void;
}

/** `packWeb` writes it ahead of this script. */
declare const OFFLINE: OfflineList;
declare const clients: { claim(): Promise<void> };
declare function addEventListener(type: string, listener: (event: WorkerEvent) => void): void;

const root = new URL('.', location.href);
const cacheName = siteCacheName(root.pathname);
const filesUrl = `${root.href}${FILES}/`;
const PAGES = ['index.html', 'manifest.webmanifest', 'licences.txt', 'icon.svg'].map(
  (name) => root.href + name,
);

async function install(): Promise<void> {
  const cache = await caches.open(cacheName);
  const cached = new Set((await cache.keys()).map(({ url }) => url));
  await cache.addAll(OFFLINE.needed.map((name) => filesUrl + name).filter((url) => !cached.has(url)));
  // The page comes last, so that the cached one never names a file that is missing.
  await cache.addAll(PAGES.map((url) => new Request(url, { cache: 'no-cache' })));
}

/** It runs once no tab shows an earlier release, so that release's files can go. */
async function activate(): Promise<void> {
  const cache = await caches.open(cacheName);
  const wanted = new Set([
    ...PAGES,
    ...[...OFFLINE.needed, ...OFFLINE.optional].map((name) => filesUrl + name),
  ]);
  for (const request of await cache.keys()) if (!wanted.has(request.url)) await cache.delete(request);
  await clients.claim();
}

async function file(url: string): Promise<Response> {
  const cache = await caches.open(cacheName);
  const cached =
    (await cache.match(url)) ?? (await caches.match(url, { cacheName: keptCacheName(root.pathname) }));
  if (cached) return cached;
  const response = await fetch(url).catch(() => new Response(null, { status: 504 }));
  if (response.ok) await cache.put(url, response.clone()).catch(() => undefined);
  return response;
}

async function page(url: string, request: Request): Promise<Response> {
  const cached = await caches.match(url, { cacheName });
  if (cached === undefined) return fetch(request);
  const signal = AbortSignal.timeout(TIMEOUT_MS);
  const fresh = await fetch(request.url, { cache: 'no-cache', signal }).catch(() => null);
  const { body, headers } = fresh?.ok ? fresh : cached;
  // A navigation refuses a response that was redirected, as index.html is on some hosts.
  return new Response(body, { headers });
}

addEventListener('install', (event) => event.waitUntil(install()));
addEventListener('activate', (event) => event.waitUntil(activate()));
addEventListener('fetch', (event) => {
  const { origin, pathname } = new URL(event.request.url);
  const url = origin + pathname === root.href ? PAGES[0] : origin + pathname;
  if (url.startsWith(filesUrl)) event.respondWith(file(url));
  else if (PAGES.includes(url)) event.respondWith(page(url, event.request));
});
