// The worker's entry: it answers the page's calls one at a time, and ticks between them.
import { Peer } from '#tools/rpc/peer';
import { unpackHistory } from '#tools/states/packed-history';
import { type Keyframe, Timeline } from '#tools/states/timeline';
import { Assets } from './assets';
import { LiveRun } from './live-run';
import type { WorkerApi, WorkerListener } from './protocol';
import { mixersOn } from './sound-output';
import { WorkerHost } from './worker-host';

const PROGRESS_MS = 100;

let timeline: Timeline;
let host: WorkerHost;
let live: LiveRun;
let queue: Promise<unknown> = Promise.resolve();
let timer: ReturnType<typeof setTimeout> | undefined;

/** A session takes one call at a time, and a call may wait for a commit or for the network. */
function enqueue<T>(job: () => T | Promise<T>): Promise<T> {
  const result = queue.then(job);
  queue = result.catch(() => undefined);
  return result;
}

function tickIn(ms: number | null): void {
  clearTimeout(timer);
  if (ms !== null) timer = setTimeout(() => void enqueue(() => live.tick()).then(tickIn, reportError), ms);
}

function progressReporter(): () => void {
  let reportedAt = performance.now();
  return () => {
    if (performance.now() - reportedAt < PROGRESS_MS) return;
    reportedAt = performance.now();
    page.notify('progress', timeline.session.now);
  };
}

/** A stored keyframe only saves time, so a replay that fails from one is tried again without it. */
function orFromLaunch(
  replay: Promise<number | null>,
  until: number,
  from?: Keyframe,
): Promise<number | null> {
  return replay.catch((error: unknown) => {
    if (from === undefined) throw error;
    timeline.keyframes.dropWhile(() => true);
    return timeline.rewind(until, Infinity, undefined, progressReporter());
  });
}

const api: WorkerApi = {
  start: (setup, stores, urls, debuggerUrl) =>
    enqueue(async () => {
      // Fonts outlast a run, so the list of the assets that were used must too.
      host ??= new WorkerHost(urls);
      const debugging =
        debuggerUrl === undefined
          ? undefined
          : await (await import('./debugging')).debuggingAt(debuggerUrl, () => timeline?.session.ended);
      timeline = await Timeline.start(setup, stores, {
        phone: (index) => ({ host: host.forPhone, debugging: index === 0 ? debugging : undefined }),
        rewinds: true,
      });
    }),
  replay: (more, until, from) =>
    enqueue(() => {
      const entries = 'kinds' in more ? unpackHistory(more) : more;
      return orFromLaunch(timeline.replay(entries, until, from, progressReporter()), until, from);
    }),
  keyframeBefore: (time) => enqueue(() => timeline.keyframes.latestAt(time)?.time ?? 0),
  rewind: (time, entries, from) =>
    enqueue(() => {
      live.setSpeed(0);
      return orFromLaunch(timeline.rewind(time, entries, from, progressReporter()), time, from);
    }),
  goLive: () =>
    enqueue(() => {
      live = new LiveRun(timeline, host, page);
      live.reporter.report(true);
      return timeline.storage.storesUnder(timeline.storage.claimed);
    }),
  perform: (steps) => enqueue(() => live.perform(steps)),
  input: (phone, input) => enqueue(() => live.input(phone, input)).then(() => tickIn(1)),
  setSpeed: (speed) => enqueue(() => live.setSpeed(speed)).then(() => tickIn(0)),
  setSampleRate: (rate, soundFont = null) => enqueue(() => live.setSampleRate(rate, soundFont)),
  checkSoundFont: (file) => mixersOn(file).then(() => undefined),
  stepFrame: () => enqueue(() => live.stepFrame()),
  checkpoint: (keyframes = 0) =>
    enqueue(() => {
      // It comes before the new entry, so that it also fits a stored history that ends at this moment.
      if (keyframes > 0) timeline.takeKeyframe();
      timeline.noteScreens();
      live.reporter.reportAll();
      return keyframes > 0 ? timeline.keyframes.thinnedTo(keyframes) : [];
    }),
  inspect: (phone) => enqueue(() => live.reporter.inspect(phone)),
  listFields: (phone, ...query) =>
    enqueue(async () =>
      (await import('./field-inspector')).listFields(timeline.session.handsets[phone], ...query),
    ),
  setField: (phone, path, value) =>
    enqueue(() => {
      timeline.session.handsets[phone].input({ setField: { path, value } });
      live.reporter.report(true);
    }),
  close: () => enqueue(() => live.close()),
  findCover: async (phone, assets) => (await import('./cover')).findCover(phone, assets),
  chooseHandset: async (suite, devices, urls) => {
    const [{ chooseByTrial }, { runTrials }] = await Promise.all([
      import('#inspect/choose'),
      import('#driver/session/trial'),
    ]);
    const assets = new Assets(urls);
    const { profile, reasons } = await chooseByTrial(suite, devices, (choice) =>
      runTrials(suite, choice, (name) => assets.get(name)),
    );
    return { profile, reasons };
  },
  ping: () => undefined,
};

const page = new Peer<WorkerListener>((message) => postMessage(message), api);
addEventListener('message', ({ data }: MessageEvent) => void page.receive(data).catch(reportError));
