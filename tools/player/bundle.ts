import { mkdir, readFile, readdir, rm, stat, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Plugin } from 'esbuild';
import { packageRoot } from '#tools/node/paths';
import { FILES, type PlayerBuild } from './contracts/site';
import { bundleForBrowser, keptTogether } from './site/browser-code';
import { hashedName } from './site/hashed-name';
import { lazySignatures } from './site/lazy-signatures';
import { LICENCE_FILE, licencesOf } from './site/licences';

/** What a run needs in either language. */
const WORKER_CORE = ['tools/player/worker/worker.ts', 'runtime/api/midp.ts'];

async function assetNames(): Promise<string[]> {
  const folder = join(packageRoot, 'assets');
  const names = (await readdir(folder, { recursive: true })).sort();
  const kinds = await Promise.all(names.map((name) => stat(join(folder, name))));
  return names.filter((_, at) => kinds[at].isFile()).map((name) => name.replaceAll('\\', '/'));
}

/** Builds what `softkey run` serves and `softkey pack --web` copies. The assets stay where they are. */
export async function bundlePlayer(outDir: string, instrumenting: Plugin): Promise<void> {
  const lists = new Map<string, Uint8Array>();
  const [page, worker, serviceWorker, names] = await Promise.all([
    bundleForBrowser('page/page.tsx'),
    bundleForBrowser('worker/worker.ts', [keptTogether(WORKER_CORE), lazySignatures(lists), instrumenting]),
    bundleForBrowser('offline/service-worker.ts'),
    assetNames(),
  ]);
  for (const [name, list] of lists) worker.files.set(name, list);
  const assets: Record<string, string> = {};
  for (const name of names.filter((each) => !LICENCE_FILE.test(each))) {
    assets[name] = hashedName(name, await readFile(join(packageRoot, 'assets', name)));
  }
  const build: PlayerBuild = {
    script: page.script,
    imports: page.imports,
    style: page.style,
    icon: await readFile(join(packageRoot, 'tools/player/page/icon.svg'), 'utf8'),
    serviceWorker: new TextDecoder().decode(serviceWorker.files.get(serviceWorker.script)),
    pageFiles: [...page.files.keys()].sort(),
    worker: { entry: worker.script, files: [...worker.files.keys()].sort(), assets, hasKeyframes: true },
  };

  await rm(join(outDir, FILES), { recursive: true, force: true });
  await mkdir(join(outDir, FILES), { recursive: true });
  for (const [name, content] of [...page.files, ...worker.files])
    await writeFile(join(outDir, FILES, name), content);
  const assetLicences = names.filter((name) => LICENCE_FILE.test(name));
  await writeFile(
    join(outDir, 'licences.txt'),
    licencesOf([...page.sources, ...worker.sources], assetLicences),
  );
  await writeFile(join(outDir, 'build.json'), JSON.stringify(build));
}
