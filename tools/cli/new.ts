import { spawnSync } from 'node:child_process';
import {
  cpSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  readdirSync,
  rmSync,
  statSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join, resolve } from 'node:path';
import { InputError } from '#kernel/input-error';
import { writeUserFile } from '#tools/node/files';
import { packageRoot } from '#tools/node/paths';
import { dependencies, devDependencies, version } from '../../package.json';
import { say } from '#tools/node/terminal';

const STUBS = 'api/midp.jar';
const TARBALL = `softkey-${version}.tgz`;

function writeJson(path: string, value: object): void {
  writeUserFile(path, `${JSON.stringify(value, null, 2)}\n`);
}

/** Softkey is on no registry, so a project carries its own copy. It is built already, and needs no scripts. */
function packSoftkey(): Buffer {
  const {
    scripts: _,
    devDependencies: __,
    ...manifest
  } = JSON.parse(readFileSync(join(packageRoot, 'package.json'), 'utf8'));
  const stage = mkdtempSync(join(tmpdir(), 'softkey-'));
  try {
    const parts = manifest.files.filter((name: string) => !name.startsWith('!'));
    for (const name of [...parts, 'README.md', 'LICENSE'])
      cpSync(join(packageRoot, name), join(stage, name), { recursive: true });
    writeJson(join(stage, 'package.json'), manifest);
    const { status, stderr } = spawnSync('npm pack --loglevel=error', {
      cwd: stage,
      shell: true,
      encoding: 'utf8',
    });
    if (status !== 0) throw new InputError(`softkey new needs npm, which failed: ${stderr.trim()}`);
    return readFileSync(join(stage, TARBALL));
  } finally {
    rmSync(stage, { recursive: true, force: true });
  }
}

/** `softkey new`. */
export async function newProject(folder: string, { java }: { java?: boolean } = {}): Promise<number> {
  if (
    existsSync(folder) &&
    (!statSync(folder).isDirectory() || readdirSync(folder).some((name) => name !== '.git'))
  ) {
    throw new InputError(`${folder}: it exists and is not an empty folder`);
  }
  if (java) writeUserFile(join(folder, STUBS), await (await import('#tools/build/java/stubs')).stubsJar());
  else writeUserFile(join(folder, TARBALL), packSoftkey());
  cpSync(join(packageRoot, 'templates', java ? 'java' : 'typescript'), folder, { recursive: true });
  mkdirSync(join(folder, 'res'));
  const title = basename(resolve(folder))
    .replace(/[,\p{Cc}]/gu, ' ')
    .trim();
  const descriptor = join(folder, 'midlet.json');
  writeJson(descriptor, { ...JSON.parse(readFileSync(descriptor, 'utf8')), name: title || 'Midlet' });
  writeUserFile(join(folder, '.gitignore'), 'node_modules\nout\nsoftkey-results\nsite\n*.har\n*.pem\n');
  if (java) finishJava(folder);
  else finishTypeScript(folder, title);
  const next = java ? ['softkey test', 'softkey run .'] : ['npm install', 'npm test', 'npm start'];
  say([`Made ${folder}. In that folder:`, ...next].join('\n  '));
  return 0;
}

function finishJava(folder: string): void {
  writeJson(join(folder, '.vscode', 'settings.json'), {
    'java.project.sourcePaths': ['src'],
    'java.project.referencedLibraries': [STUBS, 'lib/**/*.jar'],
  });
}

function finishTypeScript(folder: string, title: string): void {
  const { jest, typescript } = devDependencies;
  writeJson(join(folder, 'package.json'), {
    name: title
      .toLowerCase()
      .replace(/[^a-z0-9]+/g, '-')
      .replace(/^-|-$/g, '')
      .replace(/^(softkey)?$/, 'midlet'),
    private: true,
    scripts: {
      start: 'softkey run .',
      test: 'tsc && softkey test && jest',
      typecheck: 'tsc',
      update: 'softkey test --update && jest -u',
      pack: 'softkey pack . --out out',
    },
    devDependencies: {
      '@jest/globals': jest,
      esbuild: dependencies.esbuild,
      jest,
      softkey: `file:${TARBALL}`,
      typescript,
    },
    jest: { transform: { '\\.ts$': '<rootDir>/transform.cjs' } },
  });
}
