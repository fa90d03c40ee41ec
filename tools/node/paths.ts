import { existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import envPaths from 'env-paths';

function enclosingPackage(folder: string): string {
  return existsSync(join(folder, 'package.json')) ? folder : enclosingPackage(dirname(folder));
}

/** Where Softkey is installed: it holds `assets` and `dist`. */
export const packageRoot: string = enclosingPackage(dirname(fileURLToPath(import.meta.url)));

/** Differs between any two builds of Softkey. */
export function buildId(): string {
  return readFileSync(join(packageRoot, 'dist', 'build-id.txt'), 'latin1');
}

/** Where saves and installed suites go unless `--data` says otherwise. */
export function userDataFolder(): string {
  return envPaths('softkey', { suffix: '' }).data;
}

/** Where to keep what only saves time. */
export function userCacheFolder(): string {
  return envPaths('softkey', { suffix: '' }).cache;
}
