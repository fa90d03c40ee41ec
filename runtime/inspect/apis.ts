import { UNSUPPORTED } from '#api/unsupported';
import type { ApiId, Profile } from '#kernel';
import type { Code, Usage } from './code';

export interface ApiUse {
  /** Null for an API that Softkey does not have. */
  readonly id: ApiId | null;
  readonly name: string;
  /** Whether the midlet can run without it. */
  readonly optional: boolean;
}

export const MEDIA_API = 'Mobile Media (JSR 135)';
export const GESTURES = /com\/nokia\/mid\/ui\/gestures\//;

const SUPPORTED: readonly (readonly [RegExp, ApiId, string])[] = [
  [/javax\/bluetooth\//, 'jsr-82', 'Bluetooth (JSR 82)'],
  [/javax\/microedition\/io\/file\//, 'jsr-75-file', 'FileConnection (JSR 75)'],
  [/javax\/wireless\/messaging\//, 'jsr-120', 'Wireless Messaging (JSR 120)'],
  [/com\/nokia\/mid\/(sound\/|ui\/(De|Direct|Full|Sound))/, 'nokia-ui', 'Nokia UI'],
  [GESTURES, 'nokia-gestures', "Nokia's gestures"],
  [/javax\/xml\/parsers\/|org\/xml\/sax\//, 'jsr-172-xml', 'the XML parser (JSR 172)'],
  [/com\/siemens\//, 'siemens', "Siemens's API"],
  [/com\/samsung\//, 'samsung', "Samsung's API"],
  [/com\/motorola\//, 'motorola', "Motorola's API"],
  [/com\/sun\/kjava\//, 'kjava', "the Palm KVM's API"],
  [/softkey\/infrared\//, 'infrared', 'infrared'],
];

/** The APIs beyond CLDC and MIDP that the code names, by their packages. */
export function apisOf({ classes }: Usage): ApiUse[] {
  const uses = new Map<string, ApiUse>();
  for (const [className, { optional }] of classes) {
    if (className.startsWith('java/')) continue;
    const [, id = null, title] = SUPPORTED.find(([pattern]) => className.search(pattern) === 0) ?? [];
    const name = title ?? UNSUPPORTED.find(([prefix]) => className.startsWith(prefix))?.[1];
    if (name === undefined) continue;
    // The infrared API has a probe of its own, which works on every handset.
    uses.set(name, {
      id,
      name,
      optional: (optional || id === 'infrared') && (uses.get(name)?.optional ?? true),
    });
  }
  return [...uses.values()];
}

/** False only if the code names nothing of the optional APIs that this handset lacks. */
export function mayOutgrow(code: Code, profile: Profile): boolean {
  return SUPPORTED.some(([pattern, id]) => !profile.apis.includes(id) && code.mayName(pattern));
}
