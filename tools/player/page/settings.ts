import { signal } from '@preact/signals';
import { DEFAULT_KEY_MAP, type KeyMap } from './input/key-map';
import { attempt } from './notices';
import { readValues, writeValues } from './site';

export interface Settings {
  readonly theme: 'system' | 'light' | 'dark';
  readonly shape: 'auto' | 'upright' | 'sideways' | 'bare';
  readonly filter: 'sharp' | 'lcd' | 'smooth';
  /** Whether the user has found the fire key, so that it need not be pointed out. */
  readonly hasFired: boolean;
  readonly volume: number;
  readonly muted: boolean;
  readonly vibration: boolean;
  /** Whether a single handset with an infrared receiver has the remote control beside it. */
  readonly remote: boolean;
  readonly keyMap: KeyMap;
}

const DEFAULTS: Settings = {
  theme: 'system',
  shape: 'auto',
  filter: 'sharp',
  hasFired: false,
  volume: 0.7,
  muted: false,
  vibration: true,
  remote: false,
  keyMap: DEFAULT_KEY_MAP,
};

export const settings = signal(DEFAULTS);

export async function loadSettings(): Promise<void> {
  settings.value = Object.assign({}, DEFAULTS, ...(await readValues<Partial<Settings>>(['settings'])));
}

/** Each setting has a key of its own, so that two tabs do not undo each other's changes. */
export function changeSetting<Name extends keyof Settings>(name: Name, value: Settings[Name]): void {
  settings.value = { ...settings.value, [name]: value };
  attempt(() => writeValues([['settings', name], { [name]: value }]));
}
