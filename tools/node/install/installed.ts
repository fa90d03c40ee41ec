import { createHash } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { writeUserFiles } from '../files';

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

/** The release that an update replaces is kept beside it as a JAR and a JAD, which can be run as they are. */
export function writeInstalled(path: string, url: string, installed: Installed, previous?: Installed): void {
  const { jar, jad, conditions } = installed;
  const header: Header = { format: FORMAT, url, jad: jad && Buffer.from(jad).toString('base64'), conditions };
  const kept = path.replace(/\.suite$/, '-previous');
  writeUserFiles([
    ...(previous ? [{ path: `${kept}.jar`, data: previous.jar }] : []),
    ...(previous?.jad ? [{ path: `${kept}.jad`, data: previous.jad }] : []),
    // Nothing is written if the file is unchanged, so a data folder that is read-only still serves.
    { path, data: Buffer.concat([Buffer.from(`${JSON.stringify(header)}\n`), jar]), isOwn: () => true },
  ]);
}
