import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { DEVICES } from '#devices/index';
import type { Installed } from '#driver/session/program';
import type { WriteOptions } from '#tools/node/files';
import type { HandsetChoice } from './contracts/game-summary';
import type { GameSummary, OfflineList } from './contracts/site';
import { pageHtml } from './site/page-html';
import { type GameFile, builtPlayer, gameFile } from './site/player-files';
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

function manifestOf(name: string): string {
  const icons = [{ src: 'icon.svg', sizes: 'any', type: 'image/svg+xml' }];
  const colours = { background_color: '#0f1115', theme_color: '#171a20' };
  return JSON.stringify({ name, start_url: '.', scope: '.', display: 'standalone', ...colours, icons });
}

/** A static site, with any number of games. With one, it opens on that game, and otherwise on its library. */
export class Website {
  /** By the hashes of their suites. */
  readonly #games = new Map<string, GameFile>();
  #needsLargeFonts = false;

  get size(): number {
    return this.#games.size;
  }

  add(suite: Installed, choice: HandsetChoice): void {
    if (this.#games.has(suite.hash)) return;
    const { summary, content } = gameFile(suite, choice);
    // A collection often has one game in builds for several handsets.
    const isTaken = [...this.#games.values()].some((other) => other.summary.id === summary.id);
    this.#games.set(suite.hash, { summary: isTaken ? { ...summary, id: suite.hash } : summary, content });
    this.#needsLargeFonts ||= needsLargeFonts(suite);
  }

  /** Of what an earlier pack left in `outDir`, nothing stays. */
  write(outDir: string, options: WriteOptions): void {
    const { build, paths, licences } = builtPlayer();
    const games = [...this.#games.values()];
    const summaries = games.map(({ summary }) => summary).sort((a, b) => a.name.localeCompare(b.name, 'en'));
    const only = summaries.length === 1 ? summaries[0] : undefined;
    const html = pageHtml(build, {
      served: false,
      games: summaries,
      opens: only?.id ?? null,
      firstRun: {},
      devices: DEVICES,
      worker: build.worker,
      buildError: null,
    });

    const files = new Map<string, Uint8Array>([...paths].map(([name, path]) => [name, readFileSync(path)]));
    for (const { summary, content } of games) files.set(summary.file, content);
    const large = Object.values(build.worker.assets).filter((name) => files.get(name)!.length > LARGE_BYTES);
    // The games of a library are kept as they are fetched, so that a visit does not download them all.
    const optional = [
      ...(only && this.#needsLargeFonts ? [] : large),
      ...(only ? [] : summaries.map(({ file }) => file)),
    ];
    const needed = [...files.keys()].filter((name) => !optional.includes(name));
    const offline: OfflineList = {
      version: createHash('sha256').update(html).digest('hex'),
      needed,
      optional,
    };
    const top = {
      'licences.txt': readFileSync(licences, 'utf8'),
      'icon.svg': (only && iconOf(only)) ?? build.icon,
      'manifest.webmanifest': manifestOf(only?.name ?? 'Softkey'),
      'index.html': html,
    };
    writeSite(outDir, { top, files, offline, serviceWorker: build.serviceWorker }, options);
  }
}
