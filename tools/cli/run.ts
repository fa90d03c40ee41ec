import type { Settings } from '#driver/session/settings';
import { InputError } from '#kernel/input-error';

export interface RunOptions extends Settings {
  readonly device?: string;
  readonly headless?: boolean;
  readonly steps?: string;
  readonly for?: number;
  readonly seed?: number;
  readonly date?: number;
  readonly cpu?: number;
  readonly data?: string;
  readonly entry?: string;
  readonly network?: boolean;
  readonly har?: string;
  readonly keepCredentials?: boolean;
  readonly replay?: string;
  readonly screenshot?: string;
  readonly report?: string;
  readonly gif?: string;
  readonly wav?: string;
  readonly soundfont?: string;
  readonly record?: string;
  readonly profile?: boolean;
  readonly state?: string;
  readonly saveState?: string;
  readonly debug?: number | true;
  readonly port?: number;
  readonly open: boolean;
}

const HEADLESS_ONLY = [
  'for',
  'screenshot',
  'report',
  'gif',
  'wav',
  'soundfont',
  'record',
  'har',
  'replay',
  'profile',
  'state',
  'saveState',
] as const;

export async function run(midlet: string, options: RunOptions): Promise<number> {
  if (options.keepCredentials && options.har === undefined)
    throw new InputError('--keep-credentials needs --har');
  if (options.headless) return (await import('./run-headless')).runHeadless(midlet, options);
  const misplaced = HEADLESS_ONLY.find((name) => options[name] !== undefined);
  if (misplaced !== undefined)
    throw new InputError(`--${misplaced.replace('saveState', 'save-state')} needs --headless`);
  return (await import('#tools/player/serve')).servePlayer({ midlet, ...options });
}
