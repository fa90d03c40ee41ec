import { apisOn } from '#api/registry';
import type { Profile } from '#kernel';

export function systemProperty(profile: Profile, key: string): string | null {
  const required = {
    'microedition.configuration': `CLDC-${profile.cldc}`,
    'microedition.profiles': `MIDP-${profile.midp}`,
    'microedition.platform': 'j2me',
    'microedition.encoding': 'ISO-8859-1',
    'microedition.locale': 'en-US',
  };
  const tables: (Readonly<Record<string, string>> | undefined)[] = [
    profile.properties,
    required,
    ...apisOn(profile).map(({ properties }) => properties),
  ];
  return tables.find((table) => table !== undefined && Object.hasOwn(table, key))?.[key] ?? null;
}
