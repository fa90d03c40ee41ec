import type { Profile } from '#kernel';
import type { Suite } from '#suite/suite';
import type { GameCard } from './site';

const MAX_ICON_BYTES = 64 * 1024;

function iconOf({ midlets, attributes, files }: Suite): string | null {
  const names = [attributes.get('MIDlet-Icon') ?? '', ...midlets.map(({ icon }) => icon)];
  const bytes = names.map((name) => files.get(name.replace(/^\//, ''))).find(Boolean);
  if (bytes === undefined || bytes.length > MAX_ICON_BYTES) return null;
  return `data:image/png;base64,${btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(''))}`;
}

export function cardOf(id: string, suite: Suite, profile: Profile): GameCard {
  const { name, vendor, version, midlets } = suite;
  return {
    id,
    name,
    vendor,
    version,
    profile,
    icon: iconOf(suite),
    entries: midlets.map((entry) => entry.name),
  };
}
