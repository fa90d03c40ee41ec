import { mkdirSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import {
  type ProjectFiles,
  checkEmpty,
  json,
  npmFiles,
  templateFiles,
  writeProject,
} from '#tools/node/new-project';
import { javaLaunchFiles, scriptLaunchFiles } from '#tools/node/editor-settings';
import { say } from '#tools/node/terminal';

const STUBS = 'api/midp.jar';

async function javaFiles(): Promise<ProjectFiles> {
  const settings = {
    'java.project.sourcePaths': ['src'],
    'java.project.referencedLibraries': [STUBS, 'lib/**/*.jar'],
  };
  return new Map<string, string | Uint8Array>([
    [STUBS, await (await import('#tools/build/java/stubs')).stubsJar()],
    ['.vscode/settings.json', json(settings)],
  ]);
}

/** `softkey new`. */
export async function newProject(folder: string, { java }: { java?: boolean }): Promise<number> {
  checkEmpty(folder);
  const title = basename(resolve(folder))
    .replace(/[,\p{Cc}]/gu, ' ')
    .trim();
  const files = new Map([
    ...templateFiles(java ? 'java' : 'typescript'),
    ...(java ? javaLaunchFiles() : scriptLaunchFiles()),
    ...(await (java ? javaFiles() : npmFiles(title, true))),
  ]);
  files.set(
    'midlet.json',
    json({ ...JSON.parse(String(files.get('midlet.json'))), name: title || 'Midlet' }),
  );
  writeProject(folder, files);
  mkdirSync(join(folder, 'res'));
  const next = java ? ['softkey test', 'softkey run .'] : ['npm install', 'npm test', 'npm start'];
  say([`Made ${folder}. In that folder:`, ...next].join('\n  '));
  return 0;
}
