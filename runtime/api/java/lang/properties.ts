import type { ApiId, Profile } from '#kernel';

/** Where midlets ask to keep each kind of file. The card starts empty, so they are all its root. */
const FOLDERS = Object.fromEntries(
  ['memorycard', 'photos', 'videos', 'graphics', 'tones', 'music', 'recordings', 'private'].map((kind) => [
    `fileconn.dir.${kind}`,
    'file:///E:/',
  ]),
);

/** What an optional API's specification says about its presence. A profile may say otherwise. */
const API_PROPERTIES: Partial<Record<ApiId, Readonly<Record<string, string>>>> = {
  'jsr-75-file': { 'microedition.io.file.FileConnection.version': '1.0', 'file.separator': '/', ...FOLDERS },
  'jsr-82': { 'bluetooth.api.version': '1.0' },
  'jsr-120': { 'wireless.messaging.sms.smsc': '+10000000000' },
  'jsr-135': {
    'microedition.media.version': '1.1',
    'supports.mixing': 'true',
    'supports.audio.capture': 'false',
    'supports.video.capture': 'false',
    'supports.recording': 'false',
  },
};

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
    ...profile.apis.map((api) => API_PROPERTIES[api]),
  ];
  return tables.find((table) => table !== undefined && Object.hasOwn(table, key))?.[key] ?? null;
}
