import { InputError } from '#kernel/input-error';
import { parseAttributes, type Attributes } from './attributes';
import type { Trust } from './signature';
import {
  FORMAT,
  FORMAT_ATTRIBUTE,
  MANIFEST,
  PACKED_ATTRIBUTE,
  SCRIPT_ATTRIBUTE,
  isAboutJar,
  suiteOf,
  type Suite,
} from './suite';
import { printable } from './text';
import { readZip } from './zip';

export interface Bundle {
  readonly jar: Uint8Array;
  readonly jad?: Uint8Array;
  /** For messages. */
  readonly fileName: string;
  /** Asked for a signed suite only. Without it, no suite is trusted. */
  readonly trust?: () => Trust;
  /** Takes a line for each kind of flaw that does not keep the suite from opening. */
  readonly notify?: (message: string) => void;
}

type Files = ReturnType<typeof readZip>;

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
  // Every launch reads these, so their damage is as good as the suite's.
  const starts = suite.midlets.map(({ className }) => script ?? `${className.replaceAll('.', '/')}.class`);
  if (starts.every((name) => suite.unreadable?.has(name)))
    throw new InputError(`${fileName}: ${suite.unreadable!.get(starts[0])}`);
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
export async function openSuite({ jar, jad, fileName, trust, notify }: Bundle): Promise<Suite> {
  const notUtf8 = new Set<string>();
  const described: Attributes =
    jad === undefined ? new Map() : parseAttributes(jad, fileName, () => notUtf8.add('the JAD'));
  const signature = described.get('MIDlet-Jar-RSA-SHA1')
    ? (await import('./signature')).verifySignature(jar, described, fileName, trust?.())
    : null;
  const [files, unreadable] = [new Map<string, Uint8Array>(), new Map<string, string>()];
  for (const [name, content] of rooted(readZip(jar, fileName))) {
    if (typeof content === 'string') unreadable.set(name, `${printable(name)} ${content}`);
    else files.set(name, content);
  }
  if (unreadable.has(MANIFEST)) throw new InputError(`${fileName}: ${unreadable.get(MANIFEST)}`);
  const manifest = parseAttributes(files.get(MANIFEST) ?? new Uint8Array(0), `${fileName}: ${MANIFEST}`, () =>
    notUtf8.add('the manifest'),
  );
  if (signature?.trusted) checkAgreement(described, manifest, fileName);

  const attributes = new Map(manifest);
  for (const [name, value] of described) {
    const blanksStandard = value === '' && name.startsWith('MIDlet-') && manifest.has(name);
    if (!blanksStandard && name !== PACKED_ATTRIBUTE) attributes.set(name, value);
  }
  // Saves go by name, vendor and signer, so a JAD must not rename what was signed.
  for (const name of signature === null ? [] : ['MIDlet-Name', 'MIDlet-Vendor']) {
    if (manifest.has(name)) attributes.set(name, manifest.get(name)!);
  }
  const known = { jarSize: jar.length, fileName, ...signature, ...(unreadable.size > 0 && { unreadable }) };
  const suite = suiteOf(attributes, files, known);
  checkRunnable(suite, fileName);
  if (notUtf8.size > 0) {
    const which = `${[...notUtf8].join(' and ')} ${notUtf8.size > 1 ? 'are' : 'is'}`;
    notify?.(
      `${fileName}: ${which} not UTF-8. Such text is read as Latin-1, which garbles any other code page.`,
    );
  }
  if (unreadable.size > 0) {
    const [first] = unreadable.values();
    const others = unreadable.size > 1 ? `, and ${unreadable.size - 1} more cannot be read` : '';
    notify?.(`${fileName}: ${first}${others}. The midlet gets an error if it reads such a file.`);
  }
  return suite;
}
