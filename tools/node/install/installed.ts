import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import { InputError } from '#kernel/input-error';

const FORMAT = 1;

/** A downloaded suite. One file holds it, so that an update is atomic: a line of JSON, then the JAR. */
export interface Installed {
  readonly jar: Uint8Array;
  readonly jad?: Uint8Array;
  readonly conditions: Record<string, string>;
}

interface Header {
  readonly format: number;
  readonly url: string;
  /** In base64. */
  readonly jad?: string;
  readonly conditions: Record<string, string>;
}

export function installedPath(dataDir: string, url: string): string {
  return join(dataDir, 'installed', `${createHash('sha256').update(url).digest('hex').slice(0, 32)}.suite`);
}

/** Null if there is none, or none that can be read: it is only a copy, and can be downloaded again. */
export function readInstalled(path: string): Installed | null {
  if (!existsSync(path)) return null;
  try {
    const file = readFileSync(path);
    const end = file.indexOf('\n');
    const { format, jad, conditions } = JSON.parse(file.toString('utf8', 0, end)) as Header;
    if (format !== FORMAT) return null;
    return { jar: file.subarray(end + 1), jad: jad ? Buffer.from(jad, 'base64') : undefined, conditions };
  } catch {
    return null;
  }
}

export function writeInstalled(path: string, url: string, { jar, jad, conditions }: Installed): void {
  const header: Header = { format: FORMAT, url, jad: jad && Buffer.from(jad).toString('base64'), conditions };
  try {
    mkdirSync(dirname(path), { recursive: true });
    writeFileAtomic.sync(path, Buffer.concat([Buffer.from(`${JSON.stringify(header)}\n`), jar]));
  } catch (error) {
    throw new InputError(`${path}: cannot be written (${(error as NodeJS.ErrnoException).code})`);
  }
}
