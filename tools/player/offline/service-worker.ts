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

/** `softkey pack --web` writes it ahead of this script. */
declare const OFFLINE: OfflineList;
declare const clients: { claim(): Promise<void> };
declare function addEventListener(type: string, listener: (event: WorkerEvent) => void): void;

const root = new URL('.', location.href);
const cacheName = siteCacheName(root.pathname);
const filesUrl = `${root.href}${FILES}/`;
const FILE_IN_TAG = new RegExp(` (?:href|src)="${FILES}/([^"]+)"`, 'g');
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

/** Fetches a page whole, with the files that it cannot show without, so that a stall anywhere is a failure. */
async function freshPage(url: string): Promise<Response> {
  const signal = AbortSignal.timeout(TIMEOUT_MS);
  const response = await fetch(url, { cache: 'no-cache', signal });
  if (!response.ok) throw new Error(`HTTP ${response.status}`);
  const text = await response.text();
  const cache = await caches.open(cacheName);
  const named = [...text.matchAll(FILE_IN_TAG)].map(([, name]) => filesUrl + name);
  await Promise.all(
    named.map(async (each) => (await cache.match(each)) ?? cache.add(new Request(each, { signal }))),
  );
  return new Response(text, { headers: { 'Content-Type': response.headers.get('Content-Type') ?? '' } });
}

async function page(url: string, request: Request): Promise<Response> {
  const cached = await caches.match(url, { cacheName });
  if (cached === undefined) return fetch(request);
  // A navigation refuses a response that was redirected, as index.html is on some hosts.
  return freshPage(request.url).catch(() => new Response(cached.body, { headers: cached.headers }));
}

addEventListener('install', (event) => event.waitUntil(install()));
addEventListener('activate', (event) => event.waitUntil(activate()));
addEventListener('fetch', (event) => {
  const { origin, pathname } = new URL(event.request.url);
  const url = origin + pathname === root.href ? PAGES[0] : origin + pathname;
  if (url.startsWith(filesUrl)) event.respondWith(file(url));
  else if (PAGES.includes(url)) event.respondWith(page(url, event.request));
});
