import { readFileSync, readdirSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { packageRoot } from '#tools/node/paths';

export const LICENCE_FILE = /(^|[\\/])(licen[cs]e|copying|notice)[^\\/]*$/i;

function libraryNotice(folder: string): string {
  const { name, version, license } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
  const texts = readdirSync(folder)
    .filter((file) => LICENCE_FILE.test(file))
    .map((file) => readFileSync(join(folder, file), 'utf8'));
  return [`${name} ${version} (${license})`, ...texts].join('\n\n');
}

/** The licences of Softkey, of the libraries that `sources` lie in, and of the assets, as one text. */
export function licencesOf(sources: readonly string[], assetLicences: readonly string[]): string {
  const folders = sources.flatMap((source) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(source)?.[0] ?? []);
  const libraries = [...new Set(folders)].filter((folder) => !folder.includes(':'));
  const read = (path: string): string => readFileSync(join(packageRoot, path), 'utf8');
  return [
    `Softkey\n\n${read('LICENSE')}`,
    ...assetLicences.map((name) => `${name}\n\n${read(`assets/${name}`)}`),
    ...libraries.map((folder) => libraryNotice(resolve(packageRoot, folder))).sort(),
  ].join(`\n\n${'-'.repeat(78)}\n`);
}
