// A script's calls have no types, so the meter judges each by its name alone.
import { CORE_APIS, implementationOf } from '#api/catalog';
import { hasFact } from '#api/member-facts';
import type { OptionalApi } from '#api/optional-api';
import { MIDP } from './modules';

/** By list of signatures, and then by name, the lines of its methods. */
const listings = new Map<object, Map<string, RegExpMatchArray[]>>();

function methodsOf(api: Pick<OptionalApi, 'signatures'>): Map<string, RegExpMatchArray[]> {
  if (listings.has(api)) return listings.get(api)!;
  const byName = new Map<string, RegExpMatchArray[]>();
  for (const line of api.signatures.matchAll(/^method (\S+) (\S+) (\S+)/gm)) {
    if (!byName.get(line[2])?.push(line)) byName.set(line[2], [line]);
  }
  listings.set(api, byName);
  return byName;
}

/** Whether MIDP or one of these APIs has a function or a method of this name that is not declared never to block. */
export function mayBlock(name: string, apis: readonly OptionalApi[]): boolean {
  const methods = [...CORE_APIS, ...apis].flatMap((api) => methodsOf(api).get(name) ?? []);
  return (
    Object.hasOwn(MIDP, name) ||
    methods.some(
      ([, owner, , descriptor]) => !hasFact(implementationOf(owner), 'neverBlocks', name, descriptor),
    )
  );
}
