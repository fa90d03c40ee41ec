import { createHash } from 'node:crypto';
import { readFileSync, statSync } from 'node:fs';
import { DEVICES } from '#devices/index';
import type { Installed } from '#driver/session/program';
import type { Profile } from '#kernel';
import type { WriteOptions } from '#tools/node/files';
import type { GameSummary, OfflineList } from './contracts/site';
import { pageHtml } from './site/page-html';
import { builtPlayer, gameFile } from './site/player-files';
import { writeSite } from './site/write-site';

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
export function packWeb(
  suite: Installed,
  profile: Profile,
  outDir: string,
  options: WriteOptions = {},
): void {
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

  const files = new Map<string, Uint8Array>([...paths].map(([name, path]) => [name, readFileSync(path)]));
  const top = {
    'licences.txt': readFileSync(licences, 'utf8'),
    'icon.svg': iconOf(summary) ?? build.icon,
    'manifest.webmanifest': manifestOf(summary),
    'index.html': html,
  };
  files.set(summary.file, content);
  writeSite(outDir, { top, files, offline, serviceWorker: build.serviceWorker }, options);
}
