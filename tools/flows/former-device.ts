import { existsSync, readdirSync } from 'node:fs';
import { join, relative, sep } from 'node:path';
import type { Profile } from '#kernel';
import { explained } from '#tools/node/files';

/**
 * A test that names no handset may get another after a change to the midlet or to Softkey. If the screenshot
 * that is missing at `path` exists under another id, this says so and gives the steps. `option` names a handset.
 */
export function formerDeviceHint(path: string, { id, growth }: Profile, option: string): string | undefined {
  const at = path.lastIndexOf(`${sep}${id}${sep}`);
  if (growth === undefined || at < 0 || existsSync(path)) return undefined;
  const [folder, name] = [path.slice(0, at), path.slice(at + id.length + 2)];
  if (!existsSync(folder)) return undefined;
  const ids = explained(folder, () => readdirSync(folder)).sort();
  const former = ids.find((each) => existsSync(join(folder, each, name)));
  if (former === undefined) return undefined;
  return (
    `It exists for ${former}, but no handset is named, and the one that is chosen is now ${id}. ` +
    `To stay on the old handset, add "${option}: ${former}". ` +
    `To compare the new one with the same screenshots, rename ${relative('.', join(folder, former))} to ${id}.`
  );
}
