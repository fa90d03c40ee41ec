import { Zip, ZipDeflate } from 'fflate';
import { InputError } from '#kernel/input-error';
import { writeJad, writeManifest, type Attributes } from './attributes';
import { LIMITS, checkSize } from './limits';
import { MANIFEST, isAboutJar, type Suite } from './suite';
import { printable } from './text';

/** Formats that deflate cannot shrink. */
const COMPRESSED = /\.(png|jpe?g|gif|mp3|amr)$/i;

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

/** Not `zipSync`, which takes an object, and so would put a file named `1` before the manifest. */
function zipInOrder(files: (readonly [string, Uint8Array])[]): Uint8Array {
  const chunks: Uint8Array[] = [];
  const zip = new Zip((error, chunk) => {
    if (error) throw error;
    chunks.push(chunk);
  });
  for (const [name, bytes] of files) {
    const file = new ZipDeflate(name, { level: COMPRESSED.test(name) ? 0 : 6 });
    // A zip's dates are local ones, so this is made in local time.
    file.mtime = new Date(2007, 0, 1, 12);
    zip.add(file);
    file.push(bytes, true);
  }
  zip.end();
  const whole = new Uint8Array(chunks.reduce((sum, { length }) => sum + length, 0));
  let at = 0;
  for (const chunk of chunks) {
    whole.set(chunk, at);
    at += chunk.length;
  }
  return whole;
}

/** A JAR with the manifest first. The same suite gives the same bytes, on any day and in any time zone. */
export function writeJar(suite: Suite): Uint8Array {
  const names = [...suite.files.keys()].filter((name) => name !== MANIFEST).sort();
  const size = names.reduce((sum, name) => sum + suite.files.get(name)!.length, 0);
  checkSize(suite.name, "the JAR's inflated size", size, LIMITS.inflatedBytes);
  if (names.length >= LIMITS.entries) {
    throw new InputError(`${suite.name}: the JAR is over the limit of ${LIMITS.entries} files`);
  }
  const manifest = writeManifest(checkWritable(new Map(statedAttributes(suite)), suite));
  const jar = zipInOrder([
    [MANIFEST, manifest],
    ...names.map((name) => [name, suite.files.get(name)!] as const),
  ]);
  checkSize(suite.name, 'the JAR', jar.length, LIMITS.jarBytes);
  return jar;
}

/** The JAD of a suite whose JAR lies beside it. `signature` holds the attributes that sign that JAR. */
export function describeJar(
  suite: Suite,
  jarName: string,
  jarSize: number,
  signature: Attributes,
): Uint8Array {
  const attributes = new Map([
    ...statedAttributes(suite).filter(([name]) => name !== 'Manifest-Version'),
    ['MIDlet-Name', suite.name],
    ['MIDlet-Vendor', suite.vendor],
    ['MIDlet-Version', suite.version],
    ['MIDlet-Jar-URL', encodeURIComponent(jarName)],
    ['MIDlet-Jar-Size', String(jarSize)],
    ...signature,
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
