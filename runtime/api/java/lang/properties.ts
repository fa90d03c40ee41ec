import { apisOn } from '#api/registry';
import type { Profile } from '#kernel';

const known = new WeakMap<Profile, ReadonlyMap<string, string>>();

export function systemProperty(profile: Profile, key: string): string | null {
  if (!known.has(profile)) known.set(profile, propertiesOf(profile));
  return known.get(profile)!.get(key) ?? null;
}

function propertiesOf(profile: Profile): Map<string, string> {
  const required = {
    'microedition.configuration': `CLDC-${profile.cldc}`,
    'microedition.profiles': `MIDP-${profile.midp}`,
    'microedition.platform': 'j2me',
    'microedition.encoding': 'ISO-8859-1',
    'microedition.locale': 'en-US',
  };
  const byRank = [profile.properties, required, ...apisOn(profile).map(({ properties }) => properties)];
  return new Map(byRank.reverse().flatMap((table) => Object.entries(table ?? {})));
}
