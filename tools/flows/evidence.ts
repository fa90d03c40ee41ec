// The pictures of a failure. Their folder may hold a user's files too, so each carries a mark, and only a
// picture with that mark is ever replaced or removed.
import { existsSync, readFileSync, readdirSync, rmSync, rmdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { explained, writeUserFiles } from '#tools/node/files';
import { isMarkedPng, markPng } from '#tools/node/png';

/** The default folder for results, in which a file with the name of a result needs no mark. */
const RESULTS_FOLDER = /(^|[\\/])softkey-results[\\/]/;
const EVIDENCE_NAME = /(^failure|\.(expected|actual|diff))(-\d+)*\.png$/;

/** Whether Softkey wrote the picture at `path` as a result. */
export function isOwnPicture(path: string): boolean {
  return statSync(path).isFile() && (RESULTS_FOLDER.test(path) || isMarkedPng(readFileSync(path)));
}

/** Saves a PNG as `stem.png`, or with a number if another's file has that name. Gives its path. */
export function saveEvidence(stem: string, png: Uint8Array): string {
  let path = `${stem}.png`;
  for (let count = 2; existsSync(path) && !explained(path, () => isOwnPicture(path)); count++)
    path = `${stem}-${count}.png`;
  writeUserFiles([{ path, data: markPng(png), isOwn: () => true }]);
  return path;
}

/** Removes the pictures that an earlier failure left in a folder. */
export function clearEvidence(folder: string): void {
  explained(folder, () => {
    if (!statSync(folder, { throwIfNoEntry: false })) return;
    const paths = readdirSync(folder, { withFileTypes: true })
      .filter((entry) => entry.isFile() && EVIDENCE_NAME.test(entry.name))
      .map(({ name }) => join(folder, name));
    for (const path of paths.filter(isOwnPicture)) rmSync(path, { force: true });
    if (paths.length > 0) removeIfEmpty(folder);
  });
}

function removeIfEmpty(folder: string): void {
  try {
    rmdirSync(folder);
  } catch {
    // It holds other files, which may have come this very moment.
  }
}
