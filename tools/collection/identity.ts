// What the files of a game say about it, without running it.
import { createHash } from 'node:crypto';
import { PNG } from 'pngjs';
import { ImageError, decodeImage } from '#gfx/decode';
import { needsOf } from '#inspect/needs';
import { InputError } from '#kernel/input-error';
import type { Suite } from '#suite/suite';
import { readBundle } from '#tools/node/install/local';
import type { Game } from './game';

/** The SHA-256 of a JAR, or of a JAD's JAR. It is null if that cannot be read. */
export function hashOfJar(path: string): string | null {
  try {
    return createHash('sha256').update(readBundle(path).jar).digest('hex');
  } catch (error) {
    if (error instanceof InputError) return null;
    throw error;
  }
}

export function factsOf(suite: Suite): Pick<Game, 'name' | 'vendor' | 'version' | 'contentHash' | 'apis'> {
  const { name, vendor, version, hash } = suite;
  const { additions, apis } = needsOf(suite);
  const platform = [`CLDC ${additions.cldc ? '1.1' : '1.0'}`, `MIDP ${additions.midp ? '2.0' : '1.0'}`];
  return { name, vendor, version, contentHash: hash, apis: [...platform, ...apis.map((api) => api.name)] };
}

/** The icon as a PNG of our own making, since what a JAR holds may be any format, or no image. */
export function iconOf({ midlets, attributes, files }: Suite): Uint8Array | undefined {
  const names = [attributes.get('MIDlet-Icon') ?? '', ...midlets.map(({ icon }) => icon)];
  const bytes = names.map((name) => files.get(name.replace(/^\//, ''))).find((file) => file?.length);
  if (bytes === undefined) return undefined;
  try {
    const { width, height, pixels } = decodeImage(bytes);
    const data = Buffer.alloc(pixels.length * 4);
    pixels.forEach((argb, at) => data.writeInt32BE((argb << 8) | (argb >>> 24), at * 4));
    return PNG.sync.write({ width, height, data } as PNG);
  } catch (error) {
    if (error instanceof ImageError) return undefined;
    throw error;
  }
}

/** Fills in `duplicates`. `others` holds the JARs of the collection that were not played here. */
export function withDuplicates(
  games: readonly Game[],
  others: readonly Pick<Game, 'file' | 'hash'>[],
): Game[] {
  const filesByHash = new Map<string, string[]>();
  const hashesOf = ({ hash, contentHash }: Partial<Game>): string[] =>
    [hash, contentHash].filter((each) => typeof each === 'string');
  for (const game of [...games, ...others]) {
    for (const hash of hashesOf(game))
      if (!filesByHash.get(hash)?.push(game.file)) filesByHash.set(hash, [game.file]);
  }
  return games.map((game) => {
    const files = new Set(hashesOf(game).flatMap((hash) => filesByHash.get(hash)!));
    files.delete(game.file);
    return { ...game, duplicates: [...files].sort() };
  });
}
