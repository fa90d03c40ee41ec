import { isAbsolute, join } from 'node:path';
import { DEVICES } from '#devices/index';
import type { Profile } from '#kernel';
import { InputError } from '#kernel/input-error';
import type { Suite } from '#suite/suite';
import { readUserText } from './files';

/** A handset by its id, or from a profile of the user's own. A relative path starts at `from`. */
export async function loadDevice(idOrFile: string, from = '.'): Promise<Profile> {
  const known = DEVICES.find(({ id }) => id === idOrFile.toLowerCase());
  if (known !== undefined) return known;
  if (/\.json$/i.test(idOrFile)) {
    const path = isAbsolute(idOrFile) ? idOrFile : join(from, idOrFile);
    return (await import('#devices/schema')).parseProfile(readUserText(path), path);
  }
  const { suggestion } = await import('#driver/steps/check-steps');
  throw new InputError(
    `unknown device "${idOrFile}".${suggestion(
      idOrFile,
      DEVICES.map(({ id }) => id),
    )}`,
  );
}

/** The handset that was asked for, or else one that suits the suite, with the reason. */
export async function deviceFor(
  suite: Suite,
  asked?: string,
  from?: string,
): Promise<{ profile: Profile; reason?: string }> {
  if (asked !== undefined) return { profile: await loadDevice(asked, from) };
  return (await import('#inspect/choose')).chooseDevice(suite, DEVICES);
}

/** A handset that was chosen and then adjusted to a midlet has no name: a flow gets it by naming none. */
export function nameInFlow(chosen: Profile): string | undefined {
  return DEVICES.includes(chosen) ? chosen.id : undefined;
}
