import { createHash } from 'node:crypto';
import { statSync } from 'node:fs';
import { copyFile, mkdir, readFile, readdir, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { DEVICES } from '#devices/index';
import type { Installed } from '#driver/session/program';
import type { Profile } from '#kernel';
import { FILES, type GameSummary, type OfflineList } from './contracts/site';
import { pageHtml } from './site/page-html';
import { builtPlayer, gameFile } from './site/player-files';

/** Three Chinese, Japanese or Korean letters in UTF-8, or one as a script escapes it. */
const EAST_ASIAN = /(?:[\xe3-\xed][\x80-\xbf]{2}){3}|\\u(?:[3-9A-C][0-9A-F]|D[0-7])[0-9A-F]{2}/;
const LARGE_BYTES = 100_000;
const MEDIA = /\.(png|jpe?g|gif|wav|mid|mp3|amr|map)$/i;

/** Whether the game is likely to draw with the large fonts, which are otherwise fetched when first used. */
function needsLargeFonts({ files }: Installed): boolean {
  return [...files].some(
    ([name, data]) => !MEDIA.test(name) && EAST_ASIAN.test(Buffer.from(data).toString('latin1')),
  );
}

/** The game's icon, within the part of a tile that no launcher's mask cuts off. */
function iconOf({ icon }: GameSummary): string | null {
  if (icon === null) return null;
  const image = `<image x="20" y="20" width="60" height="60" image-rendering="pixelated" href="${icon}"/>`;
  return `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 100"><rect width="100" height="100" rx="22" fill="#171a20"/>${image}</svg>\n`;
}

function manifestOf({ name }: GameSummary): string {
  const icons = [{ src: 'icon.svg', sizes: 'any', type: 'image/svg+xml' }];
  const colours = { background_color: '#0f1115', theme_color: '#171a20' };
  return JSON.stringify({ name, start_url: '.', scope: '.', display: 'standalone', ...colours, icons });
}

/** Writes a static site that plays one suite on `profile`. Of what an earlier pack left there, nothing stays. */
export async function packWeb(suite: Installed, profile: Profile, outDir: string): Promise<void> {
  const { build, paths, licences } = builtPlayer();
  const { summary, content } = gameFile(suite, profile);
  const html = pageHtml(build, {
    served: false,
    games: [summary],
    firstRun: {},
    devices: DEVICES,
    worker: build.worker,
    buildError: null,
  });
  const large = Object.values(build.worker.assets).filter(
    (name) => statSync(paths.get(name)!).size > LARGE_BYTES,
  );
  const optional = needsLargeFonts(suite) ? [] : large;
  const needed = [...paths.keys(), summary.file].filter((name) => !optional.includes(name));
  const offline: OfflineList = { version: createHash('sha256').update(html).digest('hex'), needed, optional };

  const folder = join(outDir, FILES);
  const serviceWorker = join(outDir, 'service-worker.js');
  await mkdir(folder, { recursive: true });
  const earlier = await readFile(serviceWorker, 'utf8').catch(() => '');
  for (const name of await readdir(folder)) if (earlier.includes(`"${name}"`)) await rm(join(folder, name));

  for (const [name, path] of paths) await copyFile(path, join(folder, name));
  await writeFile(join(folder, summary.file), content);
  await copyFile(licences, join(outDir, 'licences.txt'));
  await writeFile(join(outDir, 'icon.svg'), iconOf(summary) ?? build.icon);
  await writeFile(join(outDir, 'manifest.webmanifest'), manifestOf(summary));
  await writeFile(serviceWorker, `const OFFLINE = ${JSON.stringify(offline)};\n${build.serviceWorker}`);
  await writeFile(join(outDir, 'index.html'), html);
}
