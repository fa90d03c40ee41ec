import { keptCacheName } from '../offline/cache-names';
import { scope, server, urlOf } from './site';

/** Keeps exactly these files of the player through upgrades, because save states need them. */
export async function keepFiles(names: readonly string[]): Promise<void> {
  if (server) return server.call('keepFiles', names);
  // A site on plain HTTP has no cache, and its states open on the newest worker.
  if (!isSecureContext) return;
  const cache = await caches.open(keptCacheName(scope));
  const wanted = new Set(names.map(urlOf));
  for (const request of await cache.keys()) if (!wanted.delete(request.url)) await cache.delete(request);
  await Promise.allSettled([...wanted].map((url) => cache.add(url)));
}
