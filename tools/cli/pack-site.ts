import { existsSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { InputError } from '#kernel/input-error';
import { PACK_REMEDY } from '#tools/node/install/write-bundle';
import { choiceFor, loadDevice } from '#tools/node/open-device';
import { loadMidlet } from '#tools/node/open-midlet';
import { bundlesIn } from '#tools/node/bundles-in';
import { say } from '#tools/node/terminal';
import { Website } from '#tools/player/pack-web';
import { checkFit } from './check-fit';

export interface SiteOptions {
  readonly out: string;
  readonly device?: string;
  readonly data?: string;
  readonly force?: boolean;
}

/** The games in a folder of them: JARs at any depth, and projects directly in it. Null if `spec` is one midlet. */
function gamesIn(spec: string): string[] | null {
  const isProject = (folder: string): boolean => existsSync(join(folder, 'midlet.json'));
  if (!statSync(spec, { throwIfNoEntry: false })?.isDirectory() || isProject(spec)) return null;
  const projects = readdirSync(spec)
    .sort()
    .filter((name) => isProject(join(spec, name)));
  const isOutside = (name: string): boolean => !projects.includes(name.split(/[\\/]/)[0]);
  const isJava = readdirSync(spec, { recursive: true, encoding: 'utf8' }).some(
    (name) => name.endsWith('.java') && isOutside(name),
  );
  const games = [...projects, ...bundlesIn(spec).filter(isOutside)];
  return isJava || games.length === 0 ? null : games.map((name) => join(spec, name));
}

/** `softkey pack --web`: a site that plays one midlet, a folder of them, or only what its visitors bring. */
export async function packSite(
  spec: string | undefined,
  { out, device, force, data }: SiteOptions,
): Promise<number> {
  const asked = device === undefined ? undefined : await loadDevice(device);
  const site = new Website();
  const add = async (game: string): Promise<string> => {
    const suite = await loadMidlet(game, { dataDir: data });
    if (asked) checkFit(game, suite, asked);
    const choice = asked
      ? { profile: asked, reasons: ['the site was packed for it'] }
      : await choiceFor(suite);
    site.add(suite, choice);
    return `${suite.name} on ${choice.profile.id}`;
  };

  const games = spec === undefined ? [] : gamesIn(spec);
  const single = games === null ? await add(spec!) : null;
  for (const game of games ?? []) {
    await add(game).catch((error: unknown) => {
      if (!(error instanceof InputError)) throw error;
      say(`Left out ${error.message}`);
    });
  }
  if (spec !== undefined && site.size === 0)
    throw new InputError(`${spec}: none of its games could be packed`);
  site.write(out, { force, remedy: PACK_REMEDY });
  const what =
    single ??
    (site.size === 0 ? 'the games that its visitors add' : `${site.size} game${site.size === 1 ? '' : 's'}`);
  say(`Wrote a site that plays ${what} to ${out}`);
  return 0;
}
