import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex } from '@noble/hashes/utils.js';
import type { Resources } from '#kernel';
import type { Attributes } from './attributes';
import { MANIFEST, PACKED_ATTRIBUTE } from './names';

export * from './names';

export interface MidletEntry {
  readonly name: string;
  /** As the attribute spells it. It may be empty, or name no file. */
  readonly icon: string;
  /** With dots. */
  readonly className: string;
}

/** A MIDlet suite, ready to launch. It is plain data. */
export interface Suite extends Resources {
  readonly name: string;
  readonly vendor: string;
  readonly version: string;
  readonly midlets: readonly MidletEntry[];
  /** The size of the JAR that it came from, if it came from one, and the name by which that was opened. */
  readonly jarSize?: number;
  readonly fileName?: string;
  /** If it was built from sources, the full path of each, by a name such as `com/example/Game.java` or `src/main.ts`. */
  readonly sourcePaths?: ReadonlyMap<string, string>;
  /** SHA-256 of the attributes and the files, the same before and after packing. Worked out when first read. */
  readonly hash: string;
}

/** Whether an attribute describes the JAR file, and so belongs in the JAD alone. */
export function isAboutJar(name: string): boolean {
  return /^MIDlet-(Jar-|Certificate-)/.test(name) || name === PACKED_ATTRIBUTE;
}

function midletsOf(attributes: Attributes): MidletEntry[] {
  const numbered = [...attributes].filter(([name, value]) => /^MIDlet-\d+$/.test(name) && value !== '');
  numbered.sort(([a], [b]) => Number(a.slice(7)) - Number(b.slice(7)));
  return numbered.map(([, value]) => {
    const parts = value.split(',');
    while (parts.length > 1 && parts.at(-1)!.trim() === '') parts.pop();
    const className = parts
      .pop()!
      .replace(/\s|\.class\s*$/g, '')
      .replaceAll('/', '.');
    const icon = parts.length > 1 ? parts.pop()!.trim() : '';
    return { name: parts.join(',').trim() || className, icon, className };
  });
}

function hashOf(attributes: Attributes, files: Suite['files']): string {
  const stated = [...attributes.keys()].filter((name) => !isAboutJar(name) && name !== 'Manifest-Version');
  const names = [...files.keys()].filter((name) => name !== MANIFEST).sort();
  const index = [
    stated.sort().map((name) => [name, attributes.get(name)]),
    names.map((name) => [name, files.get(name)!.length]),
  ];
  const hash = sha256.create().update(new TextEncoder().encode(JSON.stringify(index)));
  for (const name of names) hash.update(files.get(name)!);
  return bytesToHex(hash.digest());
}

/** An unsigned suite of these parts, unless `known` says otherwise. */
export function suiteOf(
  attributes: Attributes,
  files: Suite['files'],
  known: Partial<
    Pick<Suite, 'signer' | 'trusted' | 'jarSize' | 'fileName' | 'unreadable' | 'sourcePaths'>
  > = {},
): Suite {
  const midlets = midletsOf(attributes);
  let hash: string | undefined;
  return {
    attributes,
    files,
    signer: null,
    trusted: false,
    name: attributes.get('MIDlet-Name') || (midlets[0]?.name ?? ''),
    vendor: attributes.get('MIDlet-Vendor') ?? '',
    version: attributes.get('MIDlet-Version') || '0.0',
    midlets,
    ...known,
    get hash(): string {
      return (hash ??= hashOf(attributes, files));
    },
  };
}
