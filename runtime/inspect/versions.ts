import { LEVELS, listingsOf } from './lists';
import type { Usage } from './code';

/** For CLDC 1.1, MIDP 2.0 and JSR 135, the first thing in the code that needs it, if anything does. */
export type Additions = Partial<Record<'cldc' | 'midp' | 'jsr-135', string>>;

/** What a script meets without naming it, as an argument or a result. */
const UNNAMED = ['Graphics', 'Display'].map((name) => `javax/microedition/lcdui/${name}`);

const simple = (className: string): string => className.slice(className.lastIndexOf('/') + 1);

function withAncestors(classNames: Iterable<string>, level: number): Set<string> {
  const family = new Set(classNames);
  for (const name of family) {
    for (const listing of listingsOf(name).slice(0, level + 1)) {
      if (listing?.parent) family.add(listing.parent);
      for (const each of listing?.interfaces ?? []) family.add(each);
    }
  }
  return family;
}

/** The first of `LEVELS` at which one of these classes has or inherits the member. */
function levelOf(families: Set<string>[], name: string, descriptor?: string): number {
  const isIt = (member: { name: string; descriptor: string }): boolean =>
    member.name === name && (descriptor ?? member.descriptor) === member.descriptor;
  return families.findIndex((family, level) =>
    [...family].some((owner) =>
      listingsOf(owner).some((each, at) => at <= level && each?.members.some(isIt)),
    ),
  );
}

/** What the code needs beyond CLDC 1.0 and MIDP 1.0, whatever its attributes say. */
export function additionsOf(usage: Usage): Additions {
  const additions: Additions = usage.floatingPoint ? { cldc: 'floating point' } : {};
  const note = (level: number, what: string): void => {
    const adds = LEVELS[level]?.adds;
    if (adds) additions[adds] ??= what;
  };
  const needed = [...usage.classes].filter(([, { optional }]) => !optional).map(([name]) => name);
  for (const name of needed) {
    // A compiler for CLDC 1.0 may name this error for `X.class`.
    if (name !== 'java/lang/NoClassDefFoundError') note(listingsOf(name).findIndex(Boolean), simple(name));
  }
  const families = new Map<string | undefined, Set<string>[]>();
  for (const { owner, name, descriptor } of usage.members) {
    if (owner !== undefined && usage.classes.get(owner)?.optional) continue;
    if (!families.has(owner)) {
      const owners = owner === undefined ? [...needed, ...UNNAMED] : [owner];
      families.set(
        owner,
        LEVELS.map((_, level) => withAncestors(owners, level)),
      );
    }
    note(
      levelOf(families.get(owner)!, name, descriptor),
      owner === undefined ? name : `${simple(owner)}.${name}`,
    );
  }
  return additions;
}
