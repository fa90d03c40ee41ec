// A script's calls have no types, so the meter judges each by its name alone.
import { APIS, implementationOf } from '#api/catalog';
import { hasFact } from '#api/member-facts';
import { MIDP } from './modules';

let listings: Map<string, RegExpMatchArray[]> | undefined;

/** By name, the lines of the methods in every list of signatures. */
function listMethods(): Map<string, RegExpMatchArray[]> {
  const byName = new Map<string, RegExpMatchArray[]>();
  for (const { signatures } of APIS) {
    for (const line of signatures.matchAll(/^method (\S+) (\S+) (\S+)/gm)) {
      if (!byName.get(line[2])?.push(line)) byName.set(line[2], [line]);
    }
  }
  return byName;
}

/** Whether the API has a function or a method of this name that is not declared never to block. */
export function mayBlock(name: string): boolean {
  const methods = (listings ??= listMethods()).get(name) ?? [];
  return (
    Object.hasOwn(MIDP, name) ||
    methods.some(
      ([, owner, , descriptor]) => !hasFact(implementationOf(owner), 'neverBlocks', name, descriptor),
    )
  );
}
