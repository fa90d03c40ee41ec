import { signal } from '@preact/signals';
import { decode, encode } from 'cborg/extended';
import type { Profile, StorageKey } from '#kernel';
import { BrowserStorage } from './browser-storage';
import { type Catalogue, FILES, type Site } from '../contracts/site';
import type { Change, PlayerStorage } from '../contracts/storage';
import { showError } from './notices';
import { connectToServer } from './server-client';

/** The version of the values that the player keeps in its own area of storage. */
const FORMAT = 1;

export const site = JSON.parse(document.getElementById('site')!.textContent) as Site;
/** Tells the sites of one origin apart. */
export const scope = new URL('.', location.href).pathname;

export const catalogue = signal<Catalogue>(site);
/** Whether the server has come back with another release or other options. */
export const isOutdated = signal(false);

export const server = site.served
  ? connectToServer({
      serves(launch, games) {
        if (launch === site.launch) catalogue.value = games;
        else isOutdated.value = true;
      },
    })
  : null;

export const storage: PlayerStorage = server
  ? {
      read: (area, prefix) => server.call('read', area, prefix),
      commit: (area, changes) => server.call('commit', area, changes),
    }
  : new BrowserStorage(`softkey ${scope}`);

export function urlOf(file: string): string {
  return new URL(`${FILES}/${file}`, location.href).href;
}

export function profileOf(id: string | undefined): Profile | undefined {
  return site.devices.find((profile) => profile.id === id);
}

/** The player's own values whose keys start with `prefix`. */
export async function readValues<T>(prefix: StorageKey): Promise<T[]> {
  return (await storage.read('player', prefix)).flatMap(([key, data]) => {
    let stored: { format: number; value: T };
    try {
      stored = decode(data) as typeof stored;
    } catch {
      showError(`The player's entry ${key.join('/')} is damaged, and has been left out.`);
      return [];
    }
    if (stored.format > FORMAT) throw new Error(`The player's entry ${key.join('/')} needs a newer Softkey.`);
    return [stored.value];
  });
}

/** Stores values of the player's own, in order. Null removes a key. */
export function writeValues(...entries: [key: StorageKey, value: unknown][]): Promise<void> {
  const changes = entries.map(([key, value]): Change => ({
    key,
    data: value === null ? null : encode({ format: FORMAT, value }),
  }));
  return storage.commit('player', changes);
}
