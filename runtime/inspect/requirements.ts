import { OPTIONAL_APIS } from '#api/registry';
import { UNSUPPORTED } from '#api/unsupported';
import type { Profile } from '#kernel';
import type { Need, Usage } from './code';
import { type ApiList, CLDC_11, MIDP_20, PLATFORM_LISTS, familyOf, listingsOf } from './lists';

/** A class or a member that the code uses, and where a handset may get it from. */
export interface Requirement {
  /** Such as `Canvas.setFullScreenMode`. */
  readonly what: string;
  readonly need: Need;
  /** Any one of them will do, and the first asks the least. There is none if no handset has it. */
  readonly providers: readonly ApiList[];
  /** The title of its API, if that is one which Softkey does not have. */
  readonly unsupported?: string;
}

/** A compiler for CLDC 1.0 may name this error for `X.class`. */
const COMPILERS_OWN = 'java/lang/NoClassDefFoundError';

export const simpleName = (className: string): string => className.slice(className.lastIndexOf('/') + 1);

export function hasApi({ cldc, midp, apis }: Profile, list: ApiList): boolean {
  if (list === CLDC_11) return cldc === '1.1';
  if (list === MIDP_20) return midp === '2.0';
  return list.isEverywhere === true || apis.includes(list.id);
}

export const isMet = ({ providers }: Requirement, profile: Profile): boolean =>
  providers.some((list) => hasApi(profile, list));

function classRequirement(className: string, need: Need): Requirement {
  const providers = listingsOf(className).map(({ list }) => list);
  if (providers.length > 0) return { what: simpleName(className), need, providers };
  const unsupported = UNSUPPORTED.find(([prefix]) => className.startsWith(prefix))?.[1];
  return { what: `the class ${className.replaceAll('/', '.')}`, need, providers, unsupported };
}

/** What the code uses, whatever the suite's attributes say. */
export function requirementsOf({ classes, members, floatingPoint }: Usage): Requirement[] {
  const requirements: Requirement[] = [];
  if (floatingPoint) requirements.push({ what: 'floating point', need: 'needed', providers: [CLDC_11] });
  for (const [name, need] of classes)
    if (name !== COMPILERS_OWN) requirements.push(classRequirement(name, need));

  const order: readonly ApiList[] = [...PLATFORM_LISTS, ...OPTIONAL_APIS];
  const families = new Map<string, ReturnType<typeof familyOf>>();
  for (const { label, owners, name, descriptor } of members) {
    // The lack of a class says more than the lack of each of its members.
    if (owners.some((owner) => owner === COMPILERS_OWN || listingsOf(owner).length === 0)) continue;
    const key = owners.join();
    if (!families.has(key)) families.set(key, familyOf(owners));
    const providers = families
      .get(key)!
      .filter((listing) =>
        listing.members.some(
          (each) => each.name === name && (descriptor ?? each.descriptor) === each.descriptor,
        ),
      )
      .map(({ list }) => list)
      .sort((a, b) => order.indexOf(a) - order.indexOf(b));
    // A script's call may be on an object of its own.
    if (providers.length > 0 || descriptor !== undefined)
      requirements.push({ what: label, need: 'needed', providers });
  }
  return requirements;
}
