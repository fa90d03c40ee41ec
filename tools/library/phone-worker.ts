// The worker thread's side of `softkey/test`. It loads the midlets, and keeps the open runs.
import { statSync } from 'node:fs';
import { resolve } from 'node:path';
import type { MessagePort } from 'node:worker_threads';
import { suggestion } from '#driver/steps/check-steps';
import { InputError } from '#kernel/input-error';
import { loadMidletWithSources } from '#tools/node/open-midlet';
import { hasForeignScript, prepareScriptProcess } from '#tools/node/scripts/process';
import { type Message, Peer } from '#tools/rpc/peer';
import type { LoadedMidlet, OpenRun, Opening, TestSide, WorkerSide } from './protocol';
import { ScriptRun } from './script-run';

/** Tests need not close their phones: past this many runs, the one unused for longest is closed. */
const MAX_OPEN_RUNS = 32;

const OPTIONS =
  'midlet name device screen heap properties attributes cpu entry saves data state replies replay debug seed date allowErrors'.split(
    ' ',
  );

/** What a run has to itself. */
interface Claims {
  readonly folders: readonly string[];
  readonly isDebugged: boolean;
}

const loaded = new Map<string, LoadedMidlet & { changeTimes: string }>();
/** The run that was used last comes last. */
const openRuns = new Map<OpenRun, Claims>();

function changeTimesOf(sources: readonly string[]): string {
  return sources.map((path) => statSync(path, { bigint: true, throwIfNoEntry: false })?.ctimeNs).join();
}

/** Builds a midlet once for as long as its files stay the same. */
async function load(midlet: string): Promise<LoadedMidlet> {
  const key = `${midlet}\n${process.cwd()}`;
  const known = loaded.get(key);
  if (known !== undefined && known.changeTimes === changeTimesOf(known.sources)) return known;
  const beforeScript = ScriptRun.hasProcess ? undefined : (): void => prepareScriptProcess('phones');
  const built = await loadMidletWithSources(midlet, { beforeScript });
  if (loaded.set(key, { ...built, changeTimes: changeTimesOf(built.sources) }).size > MAX_OPEN_RUNS)
    loaded.delete(loaded.keys().next().value!);
  return built;
}

function close(run: OpenRun, because: string): Promise<void> {
  openRuns.delete(run);
  return run.close(because);
}

async function makeRoomFor({ folders, isDebugged }: Claims): Promise<void> {
  for (const [run, claims] of openRuns) {
    if (openRuns.size >= MAX_OPEN_RUNS) await close(run, `${MAX_OPEN_RUNS} others were used since`);
    else if (isDebugged && claims.isDebugged) await close(run, 'a later launch is being debugged');
    else if (claims.folders.some((folder) => folders.includes(folder)))
      await close(run, 'a later launch took its data folder');
  }
}

async function runFor({ phones, options }: Opening, callServer: TestSide['answer']): Promise<OpenRun> {
  const unknown = [options, ...phones].flatMap(Object.keys).find((key) => !OPTIONS.includes(key));
  if (unknown !== undefined)
    throw new InputError(`unknown option "${unknown}".${suggestion(unknown, OPTIONS)}`);
  const midlets: LoadedMidlet[] = [];
  for (const { midlet } of phones) midlets.push(await load(midlet));
  const claims = {
    folders: phones.flatMap(({ data }) => (data === undefined ? [] : [resolve(data)])),
    isDebugged: phones.some(({ debug = false }) => debug !== false),
  };
  await makeRoomFor(claims);
  const run =
    hasForeignScript(midlets) && !claims.isDebugged
      ? new ScriptRun(midlets, callServer)
      : new (await import('./run')).Run(midlets, callServer);
  openRuns.set(run, claims);
  return run;
}

/** Each launch sends the worker a port, and a flag that it raises at each reply. */
export function servePhones(parent: MessagePort, warm: () => void): void {
  parent.on('message', ({ port, replied }: { port: MessagePort; replied: Int32Array }) => {
    let run: OpenRun | undefined;
    const local: WorkerSide = {
      async handle(request) {
        if (request.kind === 'open') run = await runFor(request, (asked) => peer.call('answer', asked));
        if (request.kind === 'steps') warm();
        const claims = openRuns.get(run!);
        if (openRuns.delete(run!) && request.kind !== 'close') openRuns.set(run!, claims!);
        return run!.handle(request);
      },
    };
    const peer: Peer<TestSide> = new Peer((message) => {
      port.postMessage(message);
      Atomics.store(replied, 0, 1);
      Atomics.notify(replied, 0);
    }, local);
    port.once('close', () => void (run && close(run, 'its test ended').catch(() => {})));
    port.on('message', (message: Message) => void peer.receive(message));
  });
}
