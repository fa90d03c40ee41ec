import { current } from './player';
import { site, urlOf } from './site';

/** A game that starts has the network and the processor to itself for this long. */
const HEAD_START_MS = 2000;

/** Makes a static site work without the network from now on, where the browser allows that. */
export async function installForOffline(): Promise<void> {
  const { serviceWorker } = navigator as Partial<Navigator>;
  if (!(await serviceWorker?.register('service-worker.js').catch(() => null))) return;
  if (serviceWorker!.controller !== null) return;
  await new Promise((resolve) => serviceWorker!.addEventListener('controllerchange', resolve));
  // The worker keeps what passes through it, and these were loaded before it was there.
  const run = current.value;
  const assets = run?.status.value.assetsUsed.map((name) => site.worker.assets[name]) ?? [];
  for (const file of [...assets, run?.game.file]) if (file !== undefined) await fetch(urlOf(file));
}

/** Exporting is the only way to keep saves once `softkey run` has gone, so its code is fetched while that is there. */
export function prepareForLostServer(): void {
  setTimeout(() => import('#saves/archive').catch(() => undefined), HEAD_START_MS);
}
