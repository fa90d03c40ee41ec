import { readFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { DEVICES } from '#devices/index';
import { entryClass } from '#driver/session/program';
import { watchMidlet } from '#tools/node/watch';
import { loadDevice } from '#tools/node/open-device';
import { loadMidlet } from '#tools/node/open-midlet';
import { say } from '#tools/node/terminal';
import { realNetwork } from '#tools/node/network/network';
import { userDataFolder } from '#tools/node/paths';
import { FolderStorage } from './server/folder-storage';
import { KeptFiles } from './server/kept-files';
import { type Pages, listen } from './server/loopback';
import { PageSockets } from './server/page-sockets';
import { secretOf } from './server/secret';
import { ServedGames } from './server/served-games';
import type { ServerServices } from './contracts/services';
import { FILES, type FirstRun } from './contracts/site';
import { pageHtml } from './site/page-html';
import { builtPlayer } from './site/player-files';

/** 7638 spells SOFT on a keypad. */
const DEFAULT_PORT = 7638;

export interface PlayerOptions {
  readonly midlet: string;
  readonly device?: string;
  readonly seed?: number;
  readonly date?: number;
  readonly cpu?: number;
  readonly data?: string;
  readonly entry?: string;
  readonly steps?: string;
  readonly network?: boolean;
  readonly port?: number;
  readonly open?: boolean;
}

function networkOff(): never {
  throw new Error('This run needs the network. Start Softkey with --network.');
}

async function openBrowser(url: string): Promise<void> {
  const browser = await (await import('open')).default(url);
  // The address has been printed, so a machine without a browser loses nothing.
  browser.on('error', () => undefined);
}

/** `softkey run` without `--headless`: serves the player on loopback until Ctrl-C. */
export async function servePlayer(options: PlayerOptions): Promise<number> {
  const { midlet, seed, date, cpu, network } = options;
  const data = resolve(options.data ?? (await userDataFolder()));
  const steps =
    options.steps === undefined
      ? undefined
      : (await import('./server/first-steps')).firstStepsOf(options.steps);
  const suite = await loadMidlet(midlet, { dataDir: data });
  const className = entryClass(suite, options.entry);
  const entry = options.entry && suite.midlets.find((each) => each.className === className)!.name;
  const asked =
    options.device === undefined ? [] : [{ profile: await loadDevice(options.device), spec: options.device }];
  const device = asked.at(0)?.profile.id;
  const known = DEVICES.filter(({ id }) => id !== device).map((profile) => ({ profile, spec: profile.id }));
  const devices = [...asked, ...known];
  const firstRun: FirstRun = { device, cpu, entry, seed, date, steps, network };

  const { build, paths, licences } = builtPlayer();
  const games = await ServedGames.load(midlet, suite);
  const storage = new FolderStorage(data);
  const kept = new KeptFiles(join(data, 'player', 'engines'), paths);
  let buildError: string | null = null;

  const pages: Pages = async (path) => {
    if (path === '/') {
      const site = { served: true, games: games.summaries, firstRun, worker: build.worker, buildError };
      return pageHtml(build, { ...site, devices: devices.map(({ profile }) => profile) });
    }
    if (path === '/icon.svg') return build.icon;
    if (path === '/licences.txt') return readFile(licences);
    if (!path.startsWith(`/${FILES}/`)) return null;
    const name = path.slice(FILES.length + 2);
    return paths.has(name) ? readFile(paths.get(name)!) : (games.contentOf(name) ?? kept.read(name));
  };
  const servicesForPage = (): ServerServices => ({
    read: (area, prefix) => storage.read(area, prefix),
    commit: (area, changes) => storage.commit(area, changes),
    keepFiles: (names) => kept.keep(names),
    print: (text, stream) => void (stream === 'out' ? process.stdout : process.stderr).write(text),
    ask: network ? realNetwork() : networkOff,
    writeFlow: async (flow) => {
      const { writeRecordedFlow } = await import('./server/flow-files');
      return writeRecordedFlow(flow, { midlet: games.specOf(flow.gameId), devices });
    },
  });

  const interrupted = new Promise((stop) =>
    ['SIGINT', 'SIGTERM'].forEach((signal) => process.once(signal, stop)),
  );
  const secret = secretOf(data);
  const { server, url, oneTimeUrl } = await listen(pages, secret, options.port ?? DEFAULT_PORT);
  const sockets = new PageSockets(server, secret, servicesForPage);
  const isOnDisk = !suite.builtIn && !/^https?:/i.test(midlet);
  const stopWatching = isOnDisk
    ? watchMidlet(midlet, (result) => {
        const hadFailed = buildError !== null;
        buildError = 'error' in result ? result.error : null;
        if ('error' in result) {
          say(result.error);
          for (const page of sockets.pages) page.notify('buildFailed', result.error);
        } else if (games.update(result.suite) || hadFailed) {
          for (const page of sockets.pages) page.notify('built', games.summaries[0]);
        }
      })
    : null;
  say(`${suite.name} is at ${url} (Ctrl-C stops the player)`);
  if (options.open !== false) await openBrowser(oneTimeUrl()).catch(() => undefined);

  await interrupted;
  stopWatching?.();
  sockets.close();
  server.close();
  server.closeAllConnections();
  await storage.idle;
  return 0;
}
