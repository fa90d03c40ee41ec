import { createHash } from 'node:crypto';
import { readFileSync, readdirSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { type WriteOptions, explained, writeUserFiles } from '#tools/node/files';
import { FILES, type OfflineList } from '../contracts/site';

const SERVICE_WORKER = 'service-worker.js';
const FIRST_LINE = /^const OFFLINE = (\{.*\});\r?\n/;

/** The service worker's first line also records what was written, so that the next pack knows its own files. */
interface SiteRecord extends OfflineList {
  /** Of the files at the top of the site. Without them, `version` is that of the page. */
  readonly digests?: Readonly<Record<string, string>>;
}

/** How the other files at the top begin, in a site that recorded no digests. */
const OPENINGS = /^(Softkey\n\n|\{"name":.*"start_url":"\.","scope":"\."|<svg xmlns=[^>]*>\s*<rect [^>]*rx=)/;

export interface SiteContent {
  /** The page and what lies beside it, by name. */
  readonly top: Readonly<Record<string, string>>;
  /** What goes into the folder `FILES`, each named by its content. */
  readonly files: ReadonlyMap<string, Uint8Array>;
  readonly offline: OfflineList;
  readonly serviceWorker: string;
}

/** Git may have changed the line ends of a site that was checked out on Windows. */
function digest(content: string | Buffer): string {
  return createHash('sha256').update(content.toString().replaceAll('\r\n', '\n')).digest('hex');
}

function earlierRecord(path: string): SiteRecord | null {
  if (!explained(path, () => statSync(path, { throwIfNoEntry: false })?.isFile())) return null;
  try {
    const record = JSON.parse(FIRST_LINE.exec(readFileSync(path, 'utf8'))![1]) as SiteRecord;
    return Array.isArray(record.needed) && Array.isArray(record.optional) ? record : null;
  } catch {
    return null;
  }
}

/** Writes a site over nothing but the unchanged files of an earlier one, and removes what that no longer needs. */
export function writeSite(folder: string, site: SiteContent, options: WriteOptions): void {
  const earlier = earlierRecord(join(folder, SERVICE_WORKER));
  const earlierFiles = new Set([...(earlier?.needed ?? []), ...(earlier?.optional ?? [])]);
  const isOwnTopFile = (name: string, content: Buffer): boolean => {
    if (earlier?.digests) return earlier.digests[name] === digest(content);
    if (earlier === null) return false;
    return name === 'index.html' ? earlier.version === digest(content) : OPENINGS.test(content.toString());
  };
  const top = Object.entries(site.top);
  const record: SiteRecord = {
    ...site.offline,
    digests: Object.fromEntries(top.map(([name, text]) => [name, digest(text)])),
  };
  writeUserFiles(
    [
      ...[...site.files].map(([name, data]) => ({
        path: join(folder, FILES, name),
        data,
        isOwn: () => earlierFiles.has(name),
      })),
      ...top.map(([name, data]) => ({
        path: join(folder, name),
        data,
        isOwn: (content: Buffer) => isOwnTopFile(name, content),
      })),
      {
        path: join(folder, SERVICE_WORKER),
        data: `const OFFLINE = ${JSON.stringify(record)};\n${site.serviceWorker}`,
        isOwn: () => earlier !== null,
      },
    ],
    options,
  );
  explained(folder, () => {
    for (const name of readdirSync(join(folder, FILES)))
      if (earlierFiles.has(name) && !site.files.has(name)) rmSync(join(folder, FILES, name));
  });
}
