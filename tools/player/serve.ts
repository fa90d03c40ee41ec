import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { DEVICES } from '#devices/index';
import { type Installed, entryClass } from '#driver/session/program';
import { type Settings, profileWith } from '#driver/session/settings';
import { InputError } from '#kernel';
import { fileOfError, watchMidlet } from '#tools/node/watch-midlet';
import { loadDevice } from '#tools/node/open-device';
import { loadMidlet } from '#tools/node/open-midlet';
import { say } from '#tools/node/terminal';
import { realNetwork } from '#tools/node/network/network';
import { secretAt } from '#tools/node/secret';
import { userDataFolder } from '#tools/node/paths';
import { FolderStorage } from './server/folder-storage';
import { KeptFiles } from './server/kept-files';
import { type Pages, listen } from './server/loopback';
import { PageSockets } from './server/page-sockets';
import { ServedGames } from './server/served-games';
import { type Peer, messageOf } from '#tools/rpc/peer';
import { DEBUGGER } from './contracts/debugging';
import type { ServerEvents, ServerServices } from './contracts/services';
import { FILES, type FirstRun } from './contracts/site';
import { hashedName } from './site/hashed-name';
import { pageHtml } from './site/page-html';
import { builtPlayer } from './site/player-files';

/** 7638 spells SOFT on a keypad. */
const DEFAULT_PORT = 7638;

export interface PlayerOptions extends Settings {
  readonly midlet: string;
  readonly device?: string;
  readonly seed?: number;
  readonly date?: number;
  readonly cpu?: number;
  readonly data?: string;
  readonly entry?: string;
  readonly steps?: string;
  readonly network?: boolean;
  readonly debug?: number | true;
  readonly port?: number;
  readonly open?: boolean;
}

function networkOff(): never {
  throw new Error('This run needs the network. Start Softkey with --network.');
}

/** Whether a midlet that cannot be loaded is source code, which its author is about to mend. */
function isSource(midlet: string, error: unknown): boolean {
  if (!(error instanceof InputError) || !existsSync(midlet) || /\.ja[dr]$/i.test(midlet)) return false;
  return (
    /\.ts$|midlet\.json$/i.test(midlet) ||
    existsSync(join(midlet, 'midlet.json')) ||
    !!fileOfError(error.message)
  );
}

function entryName(suite: Installed, entry: string): string {
  const className = entryClass(suite, entry);
  return suite.midlets.find((each) => each.className === className)!.name;
}

async function openBrowser(url: string): Promise<void> {
  const browser = await (await import('open')).default(url);
  // The address has been printed, so a machine without a browser loses nothing.
  browser.on('error', () => undefined);
}

/** `softkey run` without `--headless`: serves the player on loopback until Ctrl-C. */
export async function servePlayer(options: PlayerOptions): Promise<number> {
  const { midlet, seed, date, cpu, network, screen, heap, properties, attributes } = options;
  const data = resolve(options.data ?? (await userDataFolder()));
  const steps =
    options.steps === undefined
      ? undefined
      : (await import('./server/first-steps')).firstStepsOf(options.steps);
  const suite = await loadMidlet(midlet, { dataDir: data }).catch((error: unknown) => {
    if (isSource(midlet, error)) return null;
    throw error;
  });
  const asked =
    options.device === undefined ? [] : [{ profile: await loadDevice(options.device), spec: options.device }];
  const device = asked.at(0)?.profile.id;
  const known = DEVICES.filter(({ id }) => id !== device).map((profile) => ({ profile, spec: profile.id }));
  const devices = [...asked, ...known];
  const entry = suite && options.entry ? entryName(suite, options.entry) : options.entry;
  const settings = { device, cpu, entry, screen, heap, properties, attributes };
  // A setting that is not valid ends the command here, as it does a headless run.
  profileWith(devices[0].profile, settings, DEVICES);
  const firstRun: FirstRun = { settings, seed, date, steps, network, debug: options.debug !== undefined };

  const { build, paths, licences } = builtPlayer();
  const games = await ServedGames.load(midlet);
  if (suite) await games.update(suite, settings);
  const relay =
    options.debug === undefined
      ? null
      : new (await import('./server/debugger-relay')).DebuggerRelay(options.debug);
  if (suite) await relay?.update(suite);
  const storage = new FolderStorage(data);
  const kept = new KeptFiles(join(data, 'player', 'engines'), paths);
  const fixed = {
    served: true,
    firstRun,
    worker: build.worker,
    devices: devices.map(({ profile }) => profile),
  };
  const startedAt = Date.now();
  const launch = hashedName(
    'launch',
    Buffer.from(JSON.stringify([fixed, build.script, build.style, resolve(midlet)])),
  );

  const pages: Pages = async (path, request) => {
    if (path.startsWith(`/${DEBUGGER}/`)) return relay?.answer(path, request) ?? null;
    if (path === '/') return pageHtml(build, { ...fixed, ...games.catalogue, launch, startedAt });
    if (path === '/icon.svg') return build.icon;
    if (path === '/licences.txt') return readFile(licences);
    if (!path.startsWith(`/${FILES}/`)) return null;
    const name = path.slice(FILES.length + 2);
    if (paths.has(name)) return readFile(paths.get(name)!);
    return games.contentOf(name) ?? kept.read(name);
  };
  const servicesForPage = (): ServerServices => ({
    read: (area, prefix) => storage.read(area, prefix),
    commit: (area, changes) => storage.commit(area, changes),
    keepFiles: (names) => kept.keep(names),
    print: (text, stream) => void (stream === 'out' ? process.stdout : process.stderr).write(text),
    ask: network ? realNetwork() : networkOff,
    writeFlow: async (flow) => {
      const { writeRecordedFlow } = await import('./server/flow-files');
      return writeRecordedFlow(flow, {
        midlet: games.all.find(({ summary }) => summary.id === flow.gameId)?.spec,
        devices,
      });
    },
  });

  const interrupted = new Promise((stop) =>
    ['SIGINT', 'SIGTERM'].forEach((signal) => process.once(signal, stop)),
  );
  // It is kept, so that the address outlasts a restart.
  const secret = secretAt(join(data, 'player', 'secret'));
  const { server, url, oneTimeUrl } = await listen(pages, secret, options.port ?? DEFAULT_PORT);
  const announce = (page: Peer<ServerEvents>): void => page.notify('serves', launch, games.catalogue);
  const sockets = new PageSockets(server, secret, servicesForPage, announce);
  const isOnDisk = !suite?.builtIn && !/^https?:/i.test(midlet);
  const stopWatching = isOnDisk
    ? watchMidlet(midlet, async (result) => {
        const error =
          'error' in result
            ? result.error
            : await Promise.resolve(relay?.update(result.suite))
                .then(() => games.update(result.suite, settings))
                .catch(messageOf);
        if (error !== undefined) {
          say(error);
          games.fail(error);
        }
        sockets.pages.forEach(announce);
      })
    : null;
  say(`${suite?.name ?? midlet} is at ${url} (Ctrl-C stops the player)`);
  if (options.open !== false) await openBrowser(oneTimeUrl()).catch(() => undefined);

  await interrupted;
  stopWatching?.();
  sockets.close();
  await relay?.close();
  server.close();
  server.closeAllConnections();
  await storage.idle;
  return 0;
}
