import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { encode } from 'cborg/extended';
import { DEVICES } from '#devices/index';
import type { Installed } from '#driver/session/program';
import { InputError } from '#kernel';
import { packageRoot } from '#tools/node/paths';
import { type HandsetChoice, summaryOf } from '../contracts/game-summary';
import { FILES, type GameSummary, type PlayerBuild } from '../contracts/site';
import { hashedName } from './hashed-name';

/** The player as `bundlePlayer` left it. */
export interface BuiltPlayer {
  readonly build: PlayerBuild;
  /** Where each of its files lies, by its name on a site. */
  readonly paths: ReadonlyMap<string, string>;
  readonly licences: string;
}

export function builtPlayer(): BuiltPlayer {
  const folder = join(packageRoot, 'dist', 'player');
  const manifest = join(folder, 'build.json');
  if (!existsSync(manifest))
    throw new InputError(`${manifest}: the player is not built; run "npm run build"`);
  const build = JSON.parse(readFileSync(manifest, 'utf8')) as PlayerBuild;
  const paths = new Map<string, string>();
  for (const file of [...build.pageFiles, ...build.worker.files]) paths.set(file, join(folder, FILES, file));
  for (const [name, file] of Object.entries(build.worker.assets))
    paths.set(file, join(packageRoot, 'assets', name));
  return { build, paths, licences: join(folder, 'licences.txt') };
}

export interface GameFile {
  readonly summary: GameSummary & { readonly file: string };
  readonly content: Uint8Array;
}

/** A game as a site holds it: one gzipped CBOR file. Its id stays the same from build to build. */
export function gameFile(suite: Installed, choice: HandsetChoice): GameFile {
  const content = gzipSync(encode({ ...suite }));
  const summary = summaryOf(JSON.stringify([suite.vendor, suite.name]), suite, choice, DEVICES);
  return { summary: { ...summary, file: hashedName('game.bin', content) }, content };
}
