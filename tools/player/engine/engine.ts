// The worker's entry: it answers the page's calls one at a time, and ticks between them.
import { Peer } from '../contracts/peer';
import { LiveRun } from './live-run';
import type { Engine, EngineListener } from './protocol';
import { Timeline } from './timeline';

const PROGRESS_MS = 100;

let timeline: Timeline;
let live: LiveRun;
let lastTurn: Promise<unknown> = Promise.resolve();
let timer: ReturnType<typeof setTimeout> | undefined;

/** A session takes one call at a time, and a call may wait for a commit or for the network. */
function inTurn<T>(job: () => T | Promise<T>): Promise<T> {
  const result = lastTurn.then(job);
  lastTurn = result.catch(() => undefined);
  return result;
}

function tickIn(ms: number | null): void {
  clearTimeout(timer);
  if (ms !== null) timer = setTimeout(() => void inTurn(() => live.tick()).then(tickIn, reportError), ms);
}

const engine: Engine = {
  start: (setup, stores, assets) =>
    inTurn(async () => void (timeline = await Timeline.start(setup, stores, assets))),
  replay: (more, until) =>
    inTurn(() => {
      let toldAt = performance.now();
      return timeline.replay(more, until, () => {
        if (performance.now() - toldAt < PROGRESS_MS) return;
        toldAt = performance.now();
        page.notify('progress', timeline.session.now);
      });
    }),
  goLive: () =>
    inTurn(() => {
      live = new LiveRun(timeline, page);
      live.reporter.report(true);
      return timeline.storage.claimedStores();
    }),
  perform: (steps) => inTurn(() => live.perform(steps)),
  input: (phone, input) => inTurn(() => live.input(phone, input)).then(() => tickIn(1)),
  setSpeed: (speed) => inTurn(() => live.setSpeed(speed)).then(() => tickIn(0)),
  setSampleRate: (rate) => inTurn(() => live.setSampleRate(rate)),
  stepFrame: () => inTurn(() => live.stepFrame()),
  checkpoint: () =>
    inTurn(() => {
      timeline.noteScreens();
      live.reporter.report(true);
    }),
  inspect: (phone) => inTurn(() => live.reporter.inspect(phone)),
  close: () => inTurn(() => live.close()),
  ping: () => undefined,
};

const page = new Peer<EngineListener>((message) => postMessage(message), engine);
addEventListener('message', ({ data }: MessageEvent) => void page.receive(data).catch(reportError));
