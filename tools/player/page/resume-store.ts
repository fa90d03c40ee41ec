// Keeps the running game's moment in storage, so that it outlasts a reload, a closed tab or a crash. Each game has
// one place, in parts that are written only when they change.
import { effect } from '@preact/signals';
import type { StorageKey } from '#kernel';
import { type PackedHistory, packHistory, unpackHistory } from '#tools/states/packed-history';
import type { Setup } from '#tools/states/state';
import { type Stores, partOf } from '#tools/states/stores';
import { type Moment, lastMomentOf, momentOf, newStateId } from './moment';
import { MAX_KEYFRAMES, type PackedKeyframe } from './packed-keyframe';
import type { Run } from './run';
import { readValues, scope as siteScope, writeValues } from './site';

/** With the status, which is up to 200 ms old, a crash loses under two seconds. */
const WRITE_MS = 1400;
/** Resuming replays about this much phone time of a Java midlet at most, and its picture is no older. */
const KEYFRAME_MS = 10_000;
/** The log is kept in two parts, and the long one is written again only after so many entries. */
const RECENT_ENTRIES = 2000;

/** It is written last, so the parts that it counts on are there. */
export interface ResumePoint {
  /** These three are the game's. */
  readonly id: string;
  readonly name: string;
  readonly vendor: string;
  /** Tells one run's parts from another's, since two tabs may play one game. */
  readonly run: string;
  readonly savedAt: number;
  readonly time: number;
  readonly entries: number;
  /** The factor on the first phone's speed. */
  readonly cpu: number;
}

interface Parts {
  readonly origin: { readonly setup: Setup; readonly isImported?: boolean };
  readonly summary: Moment['summary'];
  readonly start: Stores;
  readonly end: Stores;
  readonly log: PackedHistory;
  readonly recent: PackedHistory;
}

const PARTS = ['origin', 'summary', 'start', 'end', 'log', 'recent'] as const;
/** Each holds one keyframe for as long as the run keeps that. */
const SLOTS = Array.from({ length: MAX_KEYFRAMES }, (_, at) => `keyframe ${at}`);

/** The latest first. */
export async function resumePoints(id?: string): Promise<ResumePoint[]> {
  const points = await readValues<ResumePoint>(['resume', ...(id === undefined ? [] : [id])]).catch(() => []);
  return points.sort((a, b) => b.savedAt - a.savedAt);
}

export function forgetMoment({ id }: ResumePoint): Promise<void> {
  return writeValues(
    [['resume', id], null],
    ...[...PARTS, ...SLOTS].map((name): [StorageKey, null] => [['resume-data', id, name], null]),
  );
}

/** Null if another tab was replacing it. */
export async function readResumable(point: ResumePoint): Promise<Moment | null> {
  const stored = await readValues<{ run: string; name: string; value: unknown }>(['resume-data', point.id]);
  const own = new Map(stored.filter(({ run }) => run === point.run).map(({ name, value }) => [name, value]));
  if (!PARTS.every((name) => own.has(name))) return null;
  const { origin, summary, start, end, log, recent } = Object.fromEntries(own) as unknown as Parts;
  const history = unpackHistory(log).concat(unpackHistory(recent)).slice(0, point.entries);
  if (history.length < point.entries) return null;
  const { time, savedAt } = point;
  const keyframes = SLOTS.flatMap((name) => (own.get(name) as PackedKeyframe | undefined) ?? [])
    .filter((each) => each.time <= time && each.entries <= history.length)
    .sort((a, b) => a.time - b.time || a.entries - b.entries);
  return {
    summary: { ...summary, id: point.run, time, savedAt },
    state: { ...origin, start, end, history },
    keyframes,
  };
}

/** Writes a run's moment for as long as it runs. */
export class ResumeWriter {
  readonly #id = newStateId();
  readonly #startedAt = Date.now();
  readonly #stop: () => void;
  /** What each stored part was made from. */
  readonly #sources = new Map<string, unknown>();
  /** Tells other tabs with the same game that their parts have been replaced. */
  readonly #otherTabs: BroadcastChannel;
  #summary: Moment['summary'] | null = null;
  #point: ResumePoint | null = null;
  #writing: Promise<void> | null = null;

  constructor(private readonly run: Run) {
    const timer = setInterval(() => this.#keepUp(), WRITE_MS);
    const listening = new AbortController();
    // A page that is going away gets no further turn, so this writes without reading first.
    const flush = (): void => void (this.#hasNews && this.#write().catch(() => undefined));
    addEventListener('pagehide', flush, listening);
    document.addEventListener('visibilitychange', flush, listening);
    this.#otherTabs = new BroadcastChannel(`softkey resume ${siteScope} ${run.game.id}`);
    this.#otherTabs.onmessage = () => this.#sources.clear();
    // A game resumes only on the saves of its moment, so the moment follows each change to them at once.
    const stopWatching = effect(() => {
      if (run.status.value && this.#point && run.stores.peek() !== this.#sources.get('end'))
        queueMicrotask(() => this.#keepUp());
    });
    this.#stop = () => (clearInterval(timer), listening.abort(), stopWatching(), this.#otherTabs.close());
  }

  /** With `forgets`, for a game that the user has ended, its moment is removed. */
  async close(forgets: boolean): Promise<void> {
    this.#stop();
    if (!forgets) return;
    await this.#writing;
    await this.#remove().catch(() => undefined);
  }

  get #hasNews(): boolean {
    const { run } = this;
    if (!run.answers || run.isRewinding.value || !run.saver.isOn.value || run.saver.hasUnsaved) return false;
    return run.status.value.time !== this.#point?.time || run.history.length !== this.#point.entries;
  }

  get #hasEnded(): boolean {
    return this.run.status.value.phones.every(({ state }) => state === 'destroyed' || state === 'failed');
  }

  #keepUp(): void {
    if (this.#writing !== null || !this.#hasNews) return;
    // The game says so itself if storage is failing. The next write is then a whole one.
    this.#writing = this.#update()
      .catch(() => this.#sources.clear())
      .finally(() => (this.#writing = null));
  }

  async #update(): Promise<void> {
    const { run } = this;
    // A tab of another browser cannot send word.
    if ((await resumePoints(run.game.id)).at(0)?.run !== this.#id) this.#sources.clear();
    const takenAt = (run.hasKeyframes ? run.keyframes.at(-1) : this.#summary)?.time ?? 0;
    if (this.#hasNews && !this.#hasEnded && Math.abs(run.status.value.time - takenAt) >= KEYFRAME_MS)
      this.#summary = (await momentOf(run, true))?.summary ?? this.#summary;
    if (this.#hasNews) await this.#write();
  }

  #write(): Promise<void> {
    if (this.#hasEnded) return this.#remove();
    const { game, setup, history, origin, keyframes, stores, status } = this.run;
    const { time, scope, phones } = status.value;
    const sources = this.#sources;
    if (sources.size === 0) this.#otherTabs.postMessage(null);
    const changes: [StorageKey, unknown][] = [];
    const keep = (name: string, source: unknown, make: () => unknown = () => source): void => {
      if (sources.has(name) && sources.get(name) === source) return;
      const value = make();
      changes.push([['resume-data', game.id, name], value ? { run: this.#id, name, value } : null]);
      sources.set(name, source);
    };
    // These come first, so that a commit which breaks off leaves none beside the log of another path.
    const unstored = keyframes.filter((each) => !SLOTS.some((name) => sources.get(name) === each));
    for (const name of SLOTS)
      keep(name, keyframes.find((each) => each === sources.get(name)) ?? unstored.pop());
    if (sources.get('start') !== JSON.stringify(scope)) sources.delete('end');
    keep('origin', setup, () => ({ setup, isImported: origin.isImported }));
    keep('summary', (this.#summary ??= lastMomentOf(this.run).summary));
    keep('start', JSON.stringify(scope), () => partOf(scope, origin.stores));
    keep('end', stores.value, () => partOf(scope, stores.value));
    const split = history.length - (history.length % RECENT_ENTRIES);
    keep('log', history[split - 1], () => packHistory(history.slice(0, split)));
    keep('recent', history.at(-1), () => packHistory(history.slice(split)));
    this.#point = {
      id: game.id,
      name: game.name,
      vendor: game.vendor,
      run: this.#id,
      savedAt: Date.now(),
      time,
      entries: history.length,
      cpu: phones[0].cpu,
    };
    return writeValues(...changes, [['resume', game.id], this.#point]);
  }

  /** The moment of another tab that has played meanwhile stays. */
  async #remove(): Promise<void> {
    const [stored] = await resumePoints(this.run.game.id);
    this.#sources.clear();
    if (stored === undefined || this.run.saver.isThrowaway) return;
    if (stored.run === this.#id || stored.savedAt < this.#startedAt) await forgetMoment(stored);
  }
}
