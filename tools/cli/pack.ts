import { basename, extname } from 'node:path';
import { needsOf } from '#inspect/needs';
import { InputError } from '#kernel/input-error';
import type { Attributes } from '#suite/attributes';
import { formatBytes } from '#suite/limits';
import { fileStem, writeJar } from '#suite/pack';
import { suiteOf, type Suite } from '#suite/suite';
import { signatureIn, writeBundle } from '#tools/node/install/write-bundle';
import { readBundle } from '#tools/node/install/local';
import { isUrl } from '#tools/node/install/open';
import { loadDevice } from '#tools/node/open-device';
import { BUILT_IN, loadMidlet } from '#tools/node/open-midlet';
import { say } from '#tools/node/terminal';
import { checkInstalls } from './check-fit';

export interface PackOptions {
  readonly out: string;
  readonly device?: string;
  readonly sign?: string;
  readonly cert?: string;
  readonly web?: boolean;
  readonly data?: string;
  readonly force?: boolean;
}

function isJarOnDisk(spec: string, suite: Suite): boolean {
  return suite.jarSize !== undefined && !isUrl(spec) && !BUILT_IN.includes(spec);
}

/** A build states the oldest platform. A bundle states the one that its code needs. */
function statingNeeds(suite: Suite): Suite {
  const { cldc, midp } = needsOf(suite).additions;
  const attributes = new Map(suite.attributes);
  const raise = (name: string, from: string, to: string): void => {
    if (attributes.get(name) === from) attributes.set(name, to);
  };
  if (cldc) raise('MicroEdition-Configuration', 'CLDC-1.0', 'CLDC-1.1');
  if (midp) raise('MicroEdition-Profile', 'MIDP-1.0', 'MIDP-2.0');
  return suiteOf(attributes, suite.files, { unreadable: suite.unreadable, fileName: suite.fileName });
}

/** An existing JAR is kept byte for byte, under its own name and with its signature. */
async function jarOf(
  spec: string,
  suite: Suite,
): Promise<{ jar: Uint8Array; stem: string; signature: Attributes }> {
  if (!isJarOnDisk(spec, suite)) {
    return { jar: await writeJar(suite), stem: fileStem(suite.name), signature: new Map() };
  }
  const { jar, jarPath } = readBundle(spec);
  const signature = suite.signer === null ? new Map() : signatureIn(suite.attributes);
  return { jar, stem: basename(jarPath, extname(jarPath)), signature };
}

export async function pack(
  spec: string | undefined,
  { out, device, sign, cert, web, data, force }: PackOptions,
): Promise<number> {
  if ((sign === undefined) !== (cert === undefined)) throw new InputError('--sign and --cert go together');
  if (web && sign !== undefined) throw new InputError('--sign is for a JAD, and --web writes none');
  if (web) return (await import('./pack-site')).packSite(spec, { out, device, force, data });
  if (spec === undefined) throw new InputError('name the midlet to pack; only --web can do without one');
  const target = device === undefined ? undefined : await loadDevice(device);
  const loaded = await loadMidlet(spec, { dataDir: data, target, isRelease: true });
  const suite = isJarOnDisk(spec, loaded) ? loaded : statingNeeds(loaded);
  const { jar, stem, signature: kept } = await jarOf(spec, suite);
  if (target) checkInstalls(spec, suiteOf(suite.attributes, suite.files, { jarSize: jar.length }), target);
  const signature =
    sign === undefined ? kept : (await import('#tools/node/install/sign')).signJar(jar, sign, cert!);
  const { jadPath, jarPath } = await writeBundle({ suite, jar, stem, signature }, out, force);
  say(`Wrote ${jadPath} and ${jarPath} (${formatBytes(jar.length)}${signature.size > 0 ? ', signed' : ''})`);
  return 0;
}
