// The files that `softkey new` and `softkey port` put round a midlet's own.
import { existsSync, readFileSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { gzip } from 'node:zlib';
import { createTar } from 'nanotar';
import { InputError } from '#kernel/input-error';
import { namesUnder } from '#tools/build/resources';
import { writeUserFiles } from './files';
import { packageRoot } from './paths';

/** By path within the project. */
export type ProjectFiles = Map<string, string | Uint8Array>;

interface Manifest {
  readonly version: string;
  readonly files: readonly string[];
  readonly dependencies: Readonly<Record<string, string>>;
  readonly devDependencies: Readonly<Record<string, string>>;
  readonly scripts: unknown;
}

export const GITIGNORE = 'node_modules\nout\nsoftkey-results\nsite\n*.pem\n';

export const json = (value: object): string => `${JSON.stringify(value, null, 2)}\n`;

export function checkEmpty(folder: string): void {
  if (
    existsSync(folder) &&
    (!statSync(folder).isDirectory() || readdirSync(folder).some((name) => name !== '.git'))
  )
    throw new InputError(`${folder}: it exists and is not an empty folder`);
}

export function templateFiles(language: 'java' | 'typescript'): ProjectFiles {
  const root = join(packageRoot, 'templates', language);
  return new Map(namesUnder(root).map((name) => [name, readFileSync(join(root, name))]));
}

/** Softkey is on no registry, so a project carries its own copy. It is built already, and needs no scripts. */
function packSoftkey(whole: Manifest): Promise<Uint8Array> {
  const { scripts: _, devDependencies: __, ...manifest } = whole;
  const [left, taken] = [true, false].map((isLeft) =>
    manifest.files.filter((name) => name.startsWith('!') === isLeft),
  );
  const names = taken.flatMap((folder) =>
    namesUnder(join(packageRoot, folder), { skips: (name) => left.includes(`!${folder}/${name}`) }).map(
      (name) => `${folder}/${name}`,
    ),
  );
  const files = [...names, 'README.md', 'LICENSE'].map((name) => ({
    name,
    data: readFileSync(join(packageRoot, name)),
  }));
  const entries = [...files, { name: 'package.json', data: json(manifest) }].map(({ name, data }) => ({
    name: `package/${name}`,
    data,
  }));
  const tar = createTar(entries, { attrs: { mtime: 0 } });
  // With one chunk, the other thread never has to wait for this one.
  return promisify(gzip)(tar, { chunkSize: tar.length });
}

/** What makes a TypeScript project install and test with npm. Without `hasJest`, its tests are flows. */
export async function npmFiles(title: string, hasJest: boolean): Promise<ProjectFiles> {
  const manifest = JSON.parse(readFileSync(join(packageRoot, 'package.json'), 'utf8')) as Manifest;
  const { jest, typescript } = manifest.devDependencies;
  const tarball = `softkey-${manifest.version}.tgz`;
  const own = {
    name: title
      .toLowerCase()
      .replace(/[^a-z0-9]+/g, '-')
      .replace(/^-|-$/g, '')
      .replace(/^(softkey)?$/, 'midlet'),
    private: true,
    scripts: {
      start: 'softkey run .',
      test: `tsc && softkey test && jest${hasJest ? '' : ' --passWithNoTests'}`,
      typecheck: 'tsc',
      update: `softkey test --update && jest -u${hasJest ? '' : ' --passWithNoTests'}`,
      pack: 'softkey pack . --out out',
    },
    devDependencies: {
      '@jest/globals': jest,
      esbuild: manifest.dependencies.esbuild,
      jest,
      softkey: `file:${tarball}`,
      typescript,
    },
    jest: { transform: { '\\.ts$': '<rootDir>/transform.cjs' } },
  };
  return new Map<string, string | Uint8Array>([
    ['package.json', json(own)],
    [tarball, await packSoftkey(manifest)],
  ]);
}

export function writeProject(folder: string, files: ProjectFiles): void {
  checkEmpty(folder);
  writeUserFiles(
    [...files, ['.gitignore', GITIGNORE]].map(([name, data]) => ({
      path: join(folder, name as string),
      data,
    })),
  );
}
