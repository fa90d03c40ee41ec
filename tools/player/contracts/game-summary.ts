import type { Choice } from '#inspect/choose';
import { misfits } from '#inspect/fit';
import { needsOf } from '#inspect/needs';
import type { Profile } from '#kernel';
import type { Suite } from '#suite/suite';
import type { GameSummary } from './site';

const MAX_ICON_BYTES = 64 * 1024;

function iconOf({ midlets, attributes, files }: Suite): string | null {
  const names = [attributes.get('MIDlet-Icon') ?? '', ...midlets.map(({ icon }) => icon)];
  const bytes = names.map((name) => files.get(name.replace(/^\//, ''))).find(Boolean);
  if (bytes === undefined || bytes.length > MAX_ICON_BYTES) return null;
  return `data:image/png;base64,${btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(''))}`;
}

/** The same handset again, unless the game has a use for an infrared receiver that this one lacks. */
function partnerOf(suite: Suite, first: Profile, devices: readonly Profile[]): Profile {
  if (!needsOf(suite).namedApis.some(({ id }) => id === 'infrared')) return first;
  const receivers = [first, ...devices].filter(({ apis }) => apis.includes('infrared'));
  return receivers.find((device) => misfits(suite, device).length === 0) ?? first;
}

/** The handset of a game, and why it was chosen. */
export type HandsetChoice = Pick<Choice, 'profile' | 'reasons'>;

export function summaryOf(
  id: string,
  suite: Suite,
  choice: HandsetChoice,
  devices: readonly Profile[],
): GameSummary {
  const { profile, reasons } = choice;
  const { name, vendor, version, midlets } = suite;
  return {
    id,
    name,
    vendor,
    version,
    profile,
    reasons,
    partner: partnerOf(suite, profile, devices).id,
    icon: iconOf(suite),
    entries: midlets.map((entry) => entry.name),
  };
}
