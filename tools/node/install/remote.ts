import { InputError } from '#kernel/input-error';
import { parseAttributes } from '#suite/attributes';
import type { Suite } from '#suite/suite';
import { printable } from '#suite/text';
import { userDataFolder } from '../paths';
import { download } from './download';
import { installedPath, readInstalled, writeInstalled, type Installed } from './installed';
import { openOnNode } from './node-bundle';
import { isUrl, type InstallOptions } from './open';

/** MIDP 2.0 compares versions by number, with missing parts as zero: 1.0 is 1.00.0. */
function plainVersion(version: string): string {
  return version.replace(/(^|\.)0+(?=\d)/g, '$1').replace(/(\.0){1,2}$/, '');
}

/** What the server has now, or null if that is the version of `current`. */
async function fetchNewer(
  url: string,
  conditions: Installed['conditions'],
  current?: Suite,
): Promise<Installed | null> {
  const first = await download(url, conditions);
  if (first.body === null) return null;
  const isZip = first.body[0] === 0x50 && first.body[1] === 0x4b;
  if (isZip) return { jar: first.body, conditions: first.conditions };

  const jad = parseAttributes(first.body, url);
  const location = jad.get('MIDlet-Jar-URL');
  if (!location) throw new InputError(`${url}: neither a JAR nor a JAD with a MIDlet-Jar-URL`);
  const version = jad.get('MIDlet-Version');
  if (current && version && plainVersion(version) === plainVersion(current.version)) return null;
  const jarUrl = URL.canParse(location, first.url) ? new URL(location, first.url).href : '';
  if (!isUrl(jarUrl)) throw new InputError(`${url}: its JAR, ${printable(location)}, is not an HTTP address`);
  const { body } = await download(jarUrl);
  // A JAD is small, and is always fetched whole: a date cannot tell two versions within a second apart.
  return { jar: body ?? new Uint8Array(0), jad: first.body, conditions: {} };
}

/** Gives the suite at a URL. Once it is installed, no failure of the server or of an update takes it away. */
export async function install(url: string, options: InstallOptions): Promise<Suite> {
  const { dataDir = userDataFolder(), notify = (message) => console.error(message) } = options;
  const path = installedPath(dataDir, url);
  const open = (bundle: Installed): Promise<Suite> => openOnNode({ ...bundle, fileName: url }, dataDir);
  const title = (suite: Suite): string => printable(`${suite.name} ${suite.version}`);
  const installed = readInstalled(path);
  const current = installed === null ? undefined : await open(installed).catch(() => undefined);
  try {
    const newer = await fetchNewer(url, current ? installed!.conditions : {}, current);
    if (newer === null && current === undefined) throw new InputError(`${url}: the server answered 304`);
    if (newer === null) return current!;
    const suite = await open(newer);
    if (current?.signer && suite.signer !== current.signer) {
      throw new InputError(`${url}: the update is not signed by the same key (to take it, delete ${path})`);
    }
    writeInstalled(path, url, newer);
    if (current?.version !== suite.version)
      notify(`${current ? 'Updated to' : 'Installed'} ${title(suite)}.`);
    return suite;
  } catch (error) {
    if (current === undefined || !(error instanceof InputError)) throw error;
    notify(`${error.message}. Running the installed ${title(current)}.`);
    return current;
  }
}
