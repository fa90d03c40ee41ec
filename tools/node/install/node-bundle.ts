import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { useNativeZlib } from '#deflate/inflate';
import { openSuite, type Bundle } from '#suite/open';
import type { Suite } from '#suite/suite';
import { decodeText } from '#suite/text';
import { readUserFile } from '../files';
import { NODE_ZLIB } from '../native-zlib';
import { userDataFolder } from '../paths';

useNativeZlib(NODE_ZLIB);

function rootsIn(folder: string): string[] {
  const files = existsSync(folder) ? readdirSync(folder).filter((name) => /\.pem$/i.test(name)) : [];
  return files.map((name) => decodeText(readUserFile(join(folder, name))));
}

/** Opens a bundle with the root certificates in the data folder. */
export function openOnNode(bundle: Bundle, dataDir?: string): Promise<Suite> {
  const trust = () => ({ roots: rootsIn(join(dataDir ?? userDataFolder(), 'roots')), now: Date.now() });
  return openSuite({ ...bundle, trust });
}
