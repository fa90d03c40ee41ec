// Writes a JAD and a JAR into a folder, over nothing but an earlier bundle that `softkey pack` wrote there.
import { createHash } from 'node:crypto';
import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { type Attributes, parseAttributes, writeJad } from '#suite/attributes';
import { LIMITS } from '#suite/limits';
import { describeJar } from '#suite/pack';
import { PACKED_ATTRIBUTE, SCRIPT_ATTRIBUTE, type Suite, isAboutJar } from '#suite/suite';
import { explained, isInput, writeUserFiles } from '../files';
import { openOnNode } from './node-bundle';

export const PACK_REMEDY = 'Give --out another folder, or add --force.';
/** The vendor of a project that names none. */
const NO_VENDOR = 'Unknown';

export interface PackedSuite {
  readonly suite: Suite;
  readonly jar: Uint8Array;
  /** The files' name without its ending. */
  readonly stem: string;
  /** The attributes that sign the JAR. */
  readonly signature: Attributes;
}

function digest(bytes: Uint8Array): string {
  return createHash('sha256').update(bytes).digest('hex').slice(0, 16);
}

function existing(path: string): Buffer | undefined {
  return explained(path, () => {
    const stats = statSync(path, { throwIfNoEntry: false });
    return stats?.isFile() && stats.size <= LIMITS.jarBytes ? readFileSync(path) : undefined;
  });
}

/** The attributes of a JAD that sign its JAR. */
export function signatureIn(attributes: Attributes): Attributes {
  return new Map([...attributes].filter(([name]) => isAboutJar(name) && !/-(URL|Size)$/.test(name)));
}

/**
 * Which of the two files that lie in the way are our own, unchanged, and of the same suite. Our JAD ends with
 * the digest of its other lines, and of the JAR if that was written with it. A JAR of a script is always ours,
 * and so is a JAD that says just what we would say of the JAR beside it.
 */
async function ownership(
  { suite, stem }: PackedSuite,
  oldJad: Buffer | undefined,
  oldJar: Buffer | undefined,
): Promise<{ jad: boolean; jar: boolean; stated: Attributes }> {
  const fits = oldJad !== undefined && oldJad.length <= LIMITS.descriptorBytes;
  const stated = fits ? parseAttributes(oldJad, stem) : new Map<string, string>();
  const [jadDigest, jarDigest] = stated.get(PACKED_ATTRIBUTE)?.split(' ') ?? [];
  stated.delete(PACKED_ATTRIBUTE);
  const old = oldJar && (await openOnNode({ jar: oldJar, fileName: stem }).catch(() => undefined));
  const isSameSuite = (name?: string, vendor?: string): boolean =>
    name === suite.name && (vendor === suite.vendor || vendor === NO_VENDOR);
  const isMarked = jadDigest === digest(writeJad(stated));
  const isPlain = old && oldJad?.equals(describeJar(old, `${stem}.jar`, oldJar.length, signatureIn(stated)));
  const jad =
    (isMarked || isPlain === true) && isSameSuite(stated.get('MIDlet-Name'), stated.get('MIDlet-Vendor'));
  const isScript = old?.attributes.has(SCRIPT_ATTRIBUTE) && suite.attributes.has(SCRIPT_ATTRIBUTE);
  const isCopy = jad && oldJar !== undefined && jarDigest === digest(oldJar);
  return { jad, jar: isCopy || (isScript === true && isSameSuite(old!.name, old!.vendor)), stated };
}

export async function writeBundle(
  packed: PackedSuite,
  folder: string,
  force?: boolean,
): Promise<{ jadPath: string; jarPath: string }> {
  const { suite, jar, stem, signature } = packed;
  const [jadPath, jarPath] = [join(folder, `${stem}.jad`), join(folder, `${stem}.jar`)];
  const [oldJad, oldJar] = [existing(jadPath), existing(jarPath)];
  const own = await ownership(packed, oldJad, oldJar);

  const lines = describeJar(suite, `${stem}.jar`, jar.length, signature);
  const staysTheUsers = !own.jar && oldJar?.equals(jar);
  const digests = staysTheUsers ? digest(lines) : `${digest(lines)} ${digest(jar)}`;
  const jad = Buffer.concat([lines, writeJad(new Map([[PACKED_ATTRIBUTE, digests]]))]);
  // A JAR that is packed where it lies may have a JAD with attributes that no other file holds.
  const dropsAttributes =
    isInput(jarPath) &&
    own.stated.get('MIDlet-Jar-Size') === String(jar.length) &&
    [...own.stated.keys()].some((name) => !isAboutJar(name) && !suite.attributes.has(name));

  const outputs = [
    { path: jarPath, data: jar, isOwn: () => own.jar },
    // A JAD that already says all this needs no digests.
    { path: jadPath, data: oldJad?.equals(lines) ? lines : jad, isOwn: () => own.jad && !dropsAttributes },
  ];
  writeUserFiles(outputs, { force, remedy: PACK_REMEDY });
  return { jadPath, jarPath };
}
