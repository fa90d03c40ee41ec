import { OPTIONAL_APIS } from '#api/registry';
import { UNSUPPORTED } from '#api/unsupported';
import type { Profile } from '#kernel';
import type { Code, Usage } from './code';

export interface ApiUse {
  /** Null for an API that Softkey does not have. */
  readonly id: string | null;
  readonly name: string;
  /** Whether the midlet can run without it. */
  readonly optional: boolean;
}

export const MEDIA_API = 'Mobile Media (JSR 135)';
export const GESTURES = /com\/nokia\/mid\/ui\/gestures\//;

/** Those with classes of their own. What the others add to MIDP is found member by member. */
const SUPPORTED = OPTIONAL_APIS.filter(({ module }) => module !== 'softkey/midp');

/** The APIs beyond CLDC and MIDP that the code names, by their packages. */
export function apisOf({ classes }: Usage): ApiUse[] {
  const uses = new Map<string, ApiUse>();
  for (const [className, { optional }] of classes) {
    if (className.startsWith('java/')) continue;
    const api = SUPPORTED.find(({ signatures }) => signatures.includes(`class ${className} `));
    const name = api?.title ?? UNSUPPORTED.find(([prefix]) => className.startsWith(prefix))?.[1];
    if (name === undefined) continue;
    uses.set(name, {
      id: api?.id ?? null,
      name,
      optional: (optional || api?.isEverywhere === true) && (uses.get(name)?.optional ?? true),
    });
  }
  return [...uses.values()];
}

/** False only if the code names nothing of the optional APIs that this handset lacks. */
export function mayOutgrow(code: Code, profile: Profile): boolean {
  return SUPPORTED.some(
    ({ id, packages }) => !profile.apis.includes(id) && code.mayName(new RegExp(packages.join('|'))),
  );
}
