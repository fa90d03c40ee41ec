import { InputError } from '#kernel/input-error';
import { type Attributes, parseAttributes } from '#suite/attributes';
import { MANIFEST, type Suite } from '#suite/suite';
import { printable } from '#suite/text';
import { userDataFolder } from '../paths';
import { download } from './download';
import { type Installed, installedPath, readInstalled, writeInstalled } from './installed';
import { openOnNode } from './node-bundle';
import { type InstallOptions, isUrl } from './open';

/** A download, opened. */
interface Release {
  readonly bundle: Installed;
  readonly suite: Suite;
  /** What the JAR itself says, whatever its JAD does. */
  readonly manifest: Attributes;
  /** The lines about its flaws, which are told only for the release that runs. */
  readonly flaws: string[];
}

/** MIDP 2.0 compares versions by number, with missing parts as zero: 1.0 is 1.00.0. */
function compareVersions(a: string, b: string): number {
  const [left, right] = [a, b].map((version) => version.match(/\d+/g)?.map(Number) ?? []);
  for (let at = 0; at < Math.max(left.length, right.length); at++)
    if ((left[at] ?? 0) !== (right[at] ?? 0)) return (left[at] ?? 0) - (right[at] ?? 0);
  // What a maker adds to the numbers, such as "beta", has no order. Any change of it counts as a step up.
  return Number(a.replace(/[\d.]/g, '') !== b.replace(/[\d.]/g, ''));
}

function titleOf({ suite }: Release): string {
  return printable(`${suite.name} ${suite.version}`);
}

function jarVersionOf({ suite, manifest }: Release): string {
  return manifest.get('MIDlet-Version') || suite.version;
}

/** Whether the JAR is known to be the version that its JAD announces. A server may change one before the other. */
function isWhole({ bundle, suite, manifest }: Release): boolean {
  return (
    bundle.jad === undefined || compareVersions(manifest.get('MIDlet-Version') ?? '', suite.version) === 0
  );
}

/** What the server has now, or null if that is `current`. */
async function fetchChanged(url: string, current?: Release): Promise<Installed | null> {
  const first = await download(url, current?.bundle.conditions);
  if (first.body === null) return null;
  const isZip = first.body[0] === 0x50 && first.body[1] === 0x4b;
  if (isZip) return { jar: first.body, conditions: first.conditions };

  const jad = parseAttributes(first.body, url);
  const location = jad.get('MIDlet-Jar-URL');
  if (!location) throw new InputError(`${url}: neither a JAR nor a JAD with a MIDlet-Jar-URL`);
  if (current && isWhole(current)) {
    const { name, vendor, version } = current.suite;
    const isSameSuite =
      (jad.get('MIDlet-Name') || name) === name && (jad.get('MIDlet-Vendor') || vendor) === vendor;
    if (isSameSuite && compareVersions(jad.get('MIDlet-Version') ?? '', version) === 0) return null;
  }
  const jarUrl = URL.canParse(location, first.url) ? new URL(location, first.url).href : '';
  if (!isUrl(jarUrl)) throw new InputError(`${url}: its JAR, ${printable(location)}, is not an HTTP address`);
  const { body } = await download(jarUrl);
  // A JAD is small, and is always fetched whole: a date cannot tell two versions within a second apart.
  return { jar: body ?? new Uint8Array(0), jad: first.body, conditions: {} };
}

const sameBytes = (a = new Uint8Array(0) as Uint8Array, b = new Uint8Array(0) as Uint8Array): boolean =>
  Buffer.compare(a, b) === 0;

/** Why `offered` is no update of `current`, or null if it is one. */
function objectionTo(offered: Release, current: Release): string | null {
  const identityOf = ({ suite, manifest }: Release): string[] =>
    [suite.attributes, manifest].map((attributes) => {
      const stated = (name: string): string => attributes.get(name) ?? suite.attributes.get(name) ?? '';
      return printable(`"${stated('MIDlet-Name')}" by "${stated('MIDlet-Vendor')}"`);
    });
  const other = identityOf(offered).find((identity) => !identityOf(current).includes(identity));
  if (other !== undefined || identityOf(offered)[0] !== identityOf(current)[0])
    return `the server now has another suite, ${other ?? identityOf(offered)[0]}`;
  if (current.suite.signer && offered.suite.signer !== current.suite.signer)
    return 'the update is not signed by the same key';
  const isSameJar = sameBytes(offered.bundle.jar, current.bundle.jar);
  // Some makers never keep the two versions in step, and then a changed JAR is all there is to go by.
  if (!isWhole(offered) && (isSameJar || (isWhole(current) && offered.manifest.has('MIDlet-Version'))))
    return `the JAD announces version ${printable(offered.suite.version)}, but its JAR is not that version`;
  const lower =
    compareVersions(jarVersionOf(offered), jarVersionOf(current)) < 0 ||
    (!isWhole(offered) && compareVersions(offered.suite.version, current.suite.version) < 0);
  if (lower) return `the server now has a lower version, ${printable(offered.suite.version)}`;
  const [damage] = offered.suite.unreadable?.values() ?? [];
  return damage !== undefined && current.suite.unreadable === undefined ? `in the update, ${damage}` : null;
}

/** Gives the suite at a URL. Once it is installed, no failure of the server or of an update takes it away. */
export async function install(url: string, options: InstallOptions): Promise<Suite> {
  const { dataDir = userDataFolder(), device, notify } = options;
  const path = installedPath(dataDir, url);
  async function open(bundle: Installed): Promise<Release> {
    const flaws: string[] = [];
    const suite = await openOnNode({ ...bundle, fileName: url, notify: (line) => flaws.push(line) }, dataDir);
    const manifest = parseAttributes(suite.files.get(MANIFEST) ?? new Uint8Array(0), MANIFEST);
    return { bundle, suite, manifest, flaws };
  }
  async function launchObjection(offered: Release, current: Release): Promise<string | null> {
    const { launchFailure } = await import('./trial');
    const failure = await launchFailure(offered.suite, { dataDir, device });
    if (failure === null || (await launchFailure(current.suite, { dataDir, device })) !== null) return null;
    return `${titleOf(offered)} fails as it starts: ${printable(failure)}`;
  }
  async function update(current?: Release): Promise<Release> {
    const changed = await fetchChanged(url, current);
    if (changed === null && current === undefined) throw new InputError(`${url}: the server answered 304`);
    if (changed === null) return current!;
    if (current && sameBytes(changed.jar, current.bundle.jar) && sameBytes(changed.jad, current.bundle.jad)) {
      writeInstalled(path, url, changed);
      return current;
    }
    const offered = await open(changed);
    const objection = current && (objectionTo(offered, current) ?? (await launchObjection(offered, current)));
    if (objection) throw new InputError(`${url}: ${objection} (to take it all the same, delete ${path})`);
    writeInstalled(path, url, changed, current?.bundle);
    notify?.(`${current ? 'Updated to' : 'Installed'} ${titleOf(offered)}.`);
    return offered;
  }

  const installed = readInstalled(path);
  const current = installed === null ? undefined : await open(installed).catch(() => undefined);
  const release = await update(current).catch((error: unknown) => {
    if (current === undefined || !(error instanceof InputError)) throw error;
    notify?.(`${error.message}. Running the installed ${titleOf(current)}.`);
    return current;
  });
  for (const line of release.flaws) notify?.(line);
  return release.suite;
}
