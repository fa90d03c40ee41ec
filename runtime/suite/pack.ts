import { InputError } from '#kernel/input-error';
import { writeJad, writeManifest, type Attributes } from './attributes';
import { LIMITS, checkSize } from './limits';
import { MANIFEST, isAboutJar, type Suite } from './suite';
import { printable } from './text';

/** Formats that deflate cannot shrink. */
const COMPRESSED = /\.(png|jpe?g|gif|mp3|amr)$/i;
const ENTRY_DATE = new Date(Date.UTC(2007, 0, 1, 12));

function checkWritable(attributes: Attributes, suite: Suite): Attributes {
  for (const [name, value] of attributes) {
    const subject = `${suite.name}: the attribute ${printable(name)}`;
    if (!/^[^\s\p{Cc}:#][^\p{Cc}:]*$/u.test(name)) throw new InputError(`${subject} has no valid name`);
    if (/[\r\n\0]/.test(value)) throw new InputError(`${subject} holds a line break`);
  }
  return attributes;
}

function statedAttributes(suite: Suite): [string, string][] {
  return [...suite.attributes].filter(([name]) => !isAboutJar(name));
}

async function zipInOrder(files: (readonly [string, Uint8Array])[]): Promise<Uint8Array> {
  const { default: JSZip } = await import('jszip');
  // JSZip keeps files in an object, where one named `1` would come before the manifest. A folder's names are
  // stored with a prefix, which it takes off again when that folder alone is written.
  const zip = new JSZip().folder('jar')!;
  for (const [name, bytes] of files) {
    const compression = COMPRESSED.test(name) ? 'STORE' : 'DEFLATE';
    zip.file(name, bytes, { compression, date: ENTRY_DATE, createFolders: false });
  }
  return zip.generateAsync({ type: 'uint8array' });
}

/** A JAR with the manifest first. The same suite gives the same bytes, on any day and in any time zone. */
export async function writeJar(suite: Suite): Promise<Uint8Array> {
  const [lost] = suite.unreadable?.values() ?? [];
  if (lost !== undefined) throw new InputError(`${suite.fileName}: ${lost}, so it cannot be packed again`);
  const names = [...suite.files.keys()].filter((name) => name !== MANIFEST).sort();
  const size = names.reduce((sum, name) => sum + suite.files.get(name)!.length, 0);
  checkSize(suite.name, "the JAR's inflated size", size, LIMITS.inflatedBytes);
  if (names.length >= LIMITS.entries) {
    throw new InputError(`${suite.name}: the JAR is over the limit of ${LIMITS.entries} files`);
  }
  const manifest = writeManifest(checkWritable(new Map(statedAttributes(suite)), suite));
  const jar = await zipInOrder([
    [MANIFEST, manifest],
    ...names.map((name) => [name, suite.files.get(name)!] as const),
  ]);
  checkSize(suite.name, 'the JAR', jar.length, LIMITS.jarBytes);
  return jar;
}

/** The JAD of a suite whose JAR lies beside it. `aboutJar` holds such attributes as sign that JAR. */
export function describeJar(
  suite: Suite,
  jarName: string,
  jarSize: number,
  aboutJar: Attributes,
): Uint8Array {
  const attributes = new Map([
    ...statedAttributes(suite).filter(([name]) => name !== 'Manifest-Version'),
    ['MIDlet-Name', suite.name],
    ['MIDlet-Vendor', suite.vendor],
    ['MIDlet-Version', suite.version],
    ['MIDlet-Jar-URL', encodeURIComponent(jarName)],
    ['MIDlet-Jar-Size', String(jarSize)],
    ...aboutJar,
  ]);
  return writeJad(checkWritable(attributes, suite));
}

/** A suite's name as the name of a file on any system. */
export function fileStem(name: string): string {
  const stem = Array.from(name.normalize().replace(/[\p{C}<>:"/\\|?*]/gu, '_'))
    .slice(0, 60)
    .join('')
    .replace(/^[. ]+|[. ]+$/g, '');
  return /^(con|prn|aux|nul|com\d|lpt\d)(\.|$)/i.test(stem) ? `_${stem}` : stem || 'midlet';
}
