import { InputError } from '#kernel/input-error';
import { parseAttributes, type Attributes } from './attributes';
import type { Trust } from './signature';
import {
  FORMAT,
  FORMAT_ATTRIBUTE,
  MANIFEST,
  SCRIPT_ATTRIBUTE,
  isAboutJar,
  suiteOf,
  type Suite,
} from './suite';
import { printable } from './text';
import { readZip, type Inflate } from './zip';

export interface Bundle {
  readonly jar: Uint8Array;
  readonly jad?: Uint8Array;
  /** For messages. */
  readonly fileName: string;
  /** The host's own inflater, if it has one. */
  readonly inflate?: Inflate;
  /** Asked for a signed suite only. Without it, no suite is trusted. */
  readonly trust?: () => Trust;
}

type Files = Map<string, Uint8Array>;

/** Gives the manifest its proper name, and takes off the folder that zipping a folder puts around a suite. */
function rooted(files: Files): Files {
  if (files.has(MANIFEST)) return files;
  const manifests = [...files.keys()].filter((name) => /^([^/]+\/)?meta-inf\/manifest\.mf$/i.test(name));
  const manifest = manifests.sort((a, b) => a.length - b.length).at(0);
  if (manifest === undefined) return files;
  const folder = manifest.slice(0, -MANIFEST.length);
  const inside = [...files].filter(([name]) => name.startsWith(folder));
  return new Map(
    inside.map(([name, data]) => [name === manifest ? MANIFEST : name.slice(folder.length), data]),
  );
}

function checkRunnable(suite: Suite, fileName: string): void {
  if (suite.midlets.length === 0) {
    const inner = [...suite.files.keys()].find((name) => /\.jar$/i.test(name));
    const cause =
      inner !== undefined
        ? `it is an archive that holds ${printable(inner)}; unpack it first`
        : suite.files.has(MANIFEST)
          ? 'it has no MIDlet-1 attribute'
          : `it has no ${MANIFEST}`;
    throw new InputError(`${fileName}: not a MIDlet suite: ${cause}`);
  }
  const script = suite.attributes.get(SCRIPT_ATTRIBUTE);
  if (script === undefined) return;
  const format = suite.attributes.get(FORMAT_ATTRIBUTE) ?? 'none';
  if (format !== String(FORMAT)) {
    throw new InputError(
      `${fileName}: has bundle format ${printable(format)}, and this Softkey reads ${FORMAT}`,
    );
  }
  if (!suite.files.has(script))
    throw new InputError(`${fileName}: its script ${printable(script)} is missing`);
}

/** MIDP 2.0 lets a JAD override the manifest, but not a trusted suite's: the signature covers only the JAR. */
function checkAgreement(jad: Attributes, manifest: Attributes, fileName: string): void {
  for (const [name, value] of jad) {
    if (!isAboutJar(name) && (manifest.get(name) ?? value) !== value) {
      throw new InputError(`${fileName}: the JAD and the signed manifest disagree on ${printable(name)}`);
    }
  }
}

/** Checks, inflates and reads a JAR and its JAD. Any fault of theirs is an `InputError`. */
export async function openSuite({ jar, jad, fileName, inflate, trust }: Bundle): Promise<Suite> {
  const described: Attributes = jad === undefined ? new Map() : parseAttributes(jad, fileName);
  const signature = described.get('MIDlet-Jar-RSA-SHA1')
    ? (await import('./signature')).verifySignature(jar, described, fileName, trust?.())
    : null;
  const files = rooted(readZip(jar, fileName, inflate ?? (await import('./inflate')).inflate));
  const manifest = parseAttributes(files.get(MANIFEST) ?? new Uint8Array(0), `${fileName}: ${MANIFEST}`);
  if (signature?.trusted) checkAgreement(described, manifest, fileName);

  const attributes = new Map(manifest);
  for (const [name, value] of described) {
    const blanksStandard = value === '' && name.startsWith('MIDlet-') && manifest.has(name);
    if (!blanksStandard) attributes.set(name, value);
  }
  // Saves go by name, vendor and signer, so a JAD must not rename what was signed.
  for (const name of signature === null ? [] : ['MIDlet-Name', 'MIDlet-Vendor']) {
    if (manifest.has(name)) attributes.set(name, manifest.get(name)!);
  }
  const suite = suiteOf(attributes, files, { jarSize: jar.length, fileName, ...signature });
  checkRunnable(suite, fileName);
  return suite;
}
