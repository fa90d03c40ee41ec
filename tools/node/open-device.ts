import { isAbsolute, join } from 'node:path';
import { DEVICES, deviceById } from '#devices/index';
import type { Handset } from '#driver/session/handset';
import type { Installed } from '#driver/session/program';
import type { Settings } from '#driver/session/settings';
import type { Choice } from '#inspect/choose';
import type { Trials } from '#inspect/evidence/trial';
import type { Profile } from '#kernel';
import { InputError } from '#kernel/input-error';
import type { Suite } from '#suite/suite';
import { readUserText } from './files';
import { readAsset } from './node-host';
import { buildId } from './paths';

/** For a model without a profile, such as `nokia-n73`, the words that name the nearest one. */
function nearestTo(id: string): string | undefined {
  const [, maker = '', model] = /^(?:([a-z]+)-)?(.*)$/.exec(id) ?? [];
  const stands = (device: Profile): boolean =>
    device.id.startsWith(maker) && ` ${device.models} `.toLowerCase().includes(` ${model} `);
  const nearest = DEVICES.find(stands);
  return nearest && ` The nearest handset is "${nearest.id}".`;
}

/** A handset by its id, changed or not, or from a profile of the user's own. A relative path starts at `from`. */
export async function loadDevice(idOrFile: string, from = '.'): Promise<Profile> {
  const id = idOrFile.toLowerCase();
  const known = deviceById(id);
  if (known !== undefined) return known;
  if (id.endsWith('.json')) {
    const path = isAbsolute(idOrFile) ? idOrFile : join(from, idOrFile);
    return (await import('#devices/schema')).parseProfile(readUserText(path), path);
  }
  const { baseIdOf, changesIn, deviceNamed } = await import('#inspect/changes');
  const changed = deviceNamed(id, DEVICES);
  if (changed !== undefined) return changed;
  const { suggestion } = await import('#driver/steps/check-steps');
  const ids = DEVICES.map((device) => device.id);
  const hint = ids.includes(baseIdOf(id))
    ? ` "${changesIn(id) as string}" is not a change such as 208x208, heap-3mb or pointer.`
    : (nearestTo(baseIdOf(id)) ?? suggestion(baseIdOf(id), ids));
  throw new InputError(`unknown device "${idOrFile}".${hint}`);
}

/** A trial can take longer than the start of the game itself, so each game has one only once. */
async function keptTrials(suite: Suite, choice: Choice): Promise<Trials | undefined> {
  const { vendor, name, fileName, jarSize, signer, attributes, files, unreadable = [] } = suite;
  const game = JSON.stringify([vendor, name, fileName]);
  const facts = JSON.stringify([buildId(), jarSize, signer, [...attributes], [...unreadable]]);
  const inputs = [facts, ...[...files].flat()];
  return (await import('./cache')).cached('trials', game, inputs, async () =>
    (await import('#driver/session/trial')).runTrials(suite, choice, readAsset),
  );
}

/** The handset for a suite when none is named. Only where the evidence is unclear is the suite run to see. */
export async function choiceFor(suite: Suite): Promise<Choice> {
  const { chooseByTrial } = await import('#inspect/choose');
  return chooseByTrial(suite, DEVICES, (choice) => keptTrials(suite, choice));
}

/** The handset that was asked for, or else one that suits the suite, with the reason. */
export async function deviceFor(
  suite: Suite,
  asked?: string,
  from?: string,
): Promise<{ profile: Profile; reason?: string }> {
  return asked === undefined ? choiceFor(suite) : { profile: await loadDevice(asked, from) };
}

/** A suite and its handset as the user's settings make them. Attributes come first, since they are evidence. */
export async function setUp(
  loaded: Installed,
  wanted: Settings & { readonly device?: string },
  from?: string,
): Promise<{ suite: Installed; profile: Profile; reason?: string }> {
  const { device, screen, heap, properties, attributes } = wanted;
  if ([screen, heap, properties, attributes].every((setting) => setting === undefined)) {
    return { suite: loaded, ...(await deviceFor(loaded, device, from)) };
  }
  const { profileWith, suiteWith } = await import('#driver/session/settings');
  const suite = suiteWith(loaded, wanted);
  const { profile, reason } = await deviceFor(suite, device, from);
  return { suite, profile: profileWith(profile, wanted, DEVICES), reason };
}

/** How a flow names a handset that was chosen. One that has grown is had again only by naming none. */
export function nameInFlow({ profile, hasGrown }: Pick<Handset, 'profile' | 'hasGrown'>): string | undefined {
  return hasGrown ? undefined : profile.id;
}
