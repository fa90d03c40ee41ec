// A changed handset is a profile and a list of changes. Its id spells both out, so the id alone rebuilds it.
import { OPTIONAL_APIS } from '#api/registry';
import type { Profile, Size } from '#kernel';
import { formatBytes } from '#suite/limits';
import { formatSize, isSameSize, sizeIn } from './sizes';

export interface Changes {
  readonly screen?: Size;
  /** The heap in bytes. */
  readonly heap?: number;
  /** The names of the other changes: keys of `SWITCHES`, and ids of optional APIs. */
  readonly features?: readonly string[];
}

const KB = 1024;
const MB = KB * KB;
export const SCREEN_SIDES = { least: 64, most: 2048 };
export const HEAP_BYTES = { least: KB, most: KB * MB };
/** Text in these lines fits where a midlet expects larger letters, and most places where it expects small ones. */
export const SMALL_FONTS = { small: 12, medium: 15, large: 17 };

/** The changes that have no figure, in the order in which they are made. */
const SWITCHES: Readonly<Record<string, { words: string; fields(profile: Profile): Partial<Profile> }>> = {
  midp2: { words: 'MIDP 2.0', fields: () => ({ midp: '2.0' }) },
  pointer: { words: 'a pointer', fields: () => ({ pointer: true }) },
  'small-fonts': { words: 'small fonts', fields: () => ({ fonts: SMALL_FONTS }) },
  'no-status-bar': {
    words: 'no status bar',
    fields: ({ screen: { width, height } }) => ({ fullScreen: { width, height } }),
  },
  // Desktop emulators keep only a line for the soft keys.
  'tall-canvas': {
    words: 'a taller Canvas',
    fields: ({ fullScreen: { width, height }, canvas, fonts }) => ({
      canvas: { width, height: Math.max(canvas.height, height - fonts.medium - 2) },
    }),
  },
  'no-quirks': { words: 'no quirks', fields: () => ({ quirks: [] }) },
};

export const isScreenSize = ({ width, height }: Size): boolean =>
  Math.min(width, height) >= SCREEN_SIDES.least && Math.max(width, height) <= SCREEN_SIDES.most;
export const isHeapSize = (bytes: number): boolean => bytes >= HEAP_BYTES.least && bytes <= HEAP_BYTES.most;

/** The id of the profile from which a changed handset was made. */
export const baseIdOf = (id: string): string => id.split('+')[0];

/** The new screen keeps the handset's bars, but they take at most half of it, and none in full-screen mode. */
function resized({ screen, canvas }: Profile, size: Size): Partial<Profile> {
  const height = Math.max(size.height - (screen.height - canvas.height), size.height >> 1);
  return { screen: { ...screen, ...size }, canvas: { width: size.width, height }, fullScreen: size };
}

function heapWord(bytes: number): string {
  return `heap-${bytes % MB === 0 ? `${bytes / MB}mb` : bytes % KB === 0 ? `${bytes / KB}kb` : `${bytes}b`}`;
}

function heapIn(word: string): number {
  const [, amount, unit] = /^heap-(\d+)([km]?)b$/.exec(word) ?? [];
  return Number(amount) * (unit === 'm' ? MB : unit === 'k' ? KB : 1);
}

/** The handset with its changes made, and a phrase for each. A change that alters nothing is left out of both. */
export function changed(base: Profile, changes: Changes): { profile: Profile; phrases: string[] } {
  const { screen, heap, features = [] } = changes;
  let profile = base;
  const words: string[] = [];
  const phrases: string[] = [];
  const make = (word: string, phrase: string, fields: Partial<Profile>): void => {
    const isSame = ([name, value]: [string, unknown]): boolean =>
      JSON.stringify(profile[name as keyof Profile]) === JSON.stringify(value);
    if (Object.entries(fields).every(isSame)) return;
    profile = { ...profile, ...fields };
    words.push(word);
    phrases.push(phrase);
  };
  if (screen !== undefined && !isSameSize(screen, base.screen)) {
    make(formatSize(screen), `a screen of ${formatSize(screen)}`, resized(base, screen));
  }
  if (heap !== undefined) {
    make(heapWord(heap), `a heap of ${formatBytes(heap)}`, { limits: { ...base.limits, heap } });
  }
  for (const [name, feature] of Object.entries(SWITCHES)) {
    if (features.includes(name)) make(name, feature.words, feature.fields(profile));
  }
  for (const id of features.filter((each) => !base.apis.includes(each)).sort()) {
    const api = OPTIONAL_APIS.find((each) => each.id === id);
    if (api !== undefined) make(id, api.title, { apis: [...new Set([...profile.apis, id])] });
  }
  if (words.length === 0) return { profile, phrases };
  return {
    profile: { ...profile, id: `${base.id}${base.id.includes('+') ? '_' : '+'}${words.join('_')}` },
    phrases,
  };
}

/** The changes that an id spells out, or the word in it that is no change. */
export function changesIn(id: string): Changes | string {
  const changes: { screen?: Size; heap?: number; features: string[] } = { features: [] };
  for (const word of id.includes('+') ? id.slice(id.indexOf('+') + 1).split('_') : []) {
    const size = sizeIn(word);
    if (size !== undefined && isScreenSize(size)) changes.screen = size;
    else if (isHeapSize(heapIn(word))) changes.heap = heapIn(word);
    else if (Object.hasOwn(SWITCHES, word) || OPTIONAL_APIS.some((api) => api.id === word)) {
      changes.features.push(word);
    } else return word;
  }
  return changes;
}

/** The handset that an id names, such as `nokia-6300` or `nokia-6300+208x208_pointer`. */
export function deviceNamed(id: string, devices: readonly Profile[]): Profile | undefined {
  const base = devices.find((device) => device.id === baseIdOf(id));
  const changes = changesIn(id);
  return base === undefined || typeof changes === 'string' ? undefined : changed(base, changes).profile;
}
