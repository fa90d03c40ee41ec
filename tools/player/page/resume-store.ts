// Keeps the running game's moment in storage, so that it outlasts a reload, a closed tab or a crash. Each game has
// one place, in parts that are written only when they change.
import { effect } from '@preact/signals';
import type { StorageKey } from '#kernel';
import type { HistoryEntry, Setup } from '#tools/states/state';
import { type Stores, partOf } from '#tools/states/stores';
import { type Moment, lastMomentOf, newStateId } from './moment';
import { packKeyframe, type PackedKeyframe } from './packed-keyframe';
import type { Run } from './run';
import { readValues, writeValues } from './site';

/** With the status, which is up to 200 ms old, a crash loses under two seconds. */
const WRITE_MS = 1400;
/** Resuming replays at most this much phone time of a Java midlet. */
const KEYFRAME_MS = 15_000;
const ENTRIES_PER_PART = 500;

/** It is written last, so the parts that it counts on are there. */
export interface ResumePoint {
  /** The game's. */
  readonly id: string;
  /** Tells one run's parts from another's, since two tabs may play one game. */
  readonly run: string;
  readonly savedAt: number;
  readonly time: number;
  readonly entries: number;
  /** The factor on the first phone's speed. */
  readonly cpu: number;
}

interface Parts {
  readonly setup: Setup;
  readonly summary: Moment['summary'];
  readonly start: Stores;
  readonly end: Stores;
  readonly keyframe: PackedKeyframe | null;
}

const PARTS = ['setup', 'summary', 'start', 'end', 'keyframe'] as const;

function logParts(entries: number): string[] {
  return Array.from({ length: Math.ceil(entries / ENTRIES_PER_PART) }, (_, at) => `log ${at}`);
}

/** The latest first. */
export async function resumePoints(id?: string): Promise<ResumePoint[]> {
  const points = await readValues<ResumePoint>(['resume', ...(id === undefined ? [] : [id])]).catch(() => []);
  return points.sort((a, b) => b.savedAt - a.savedAt);
}

/** Null if another tab was replacing it. */
export async function readResumable(point: ResumePoint): Promise<Moment | null> {
  const stored = await readValues<{ run: string; name: string; value: unknown }>(['resume-data', point.id]);
  const own = new Map(stored.filter(({ run }) => run === point.run).map(({ name, value }) => [name, value]));
  const names = logParts(point.entries);
  if (![...PARTS, ...names].every((name) => own.has(name))) return null;
  const { setup, summary, start, end, keyframe } = Object.fromEntries(own) as unknown as Parts;
  const history = names
    .flatMap((name) => JSON.parse(own.get(name) as string) as HistoryEntry[])
    .slice(0, point.entries);
  const { time, savedAt } = point;
  return {
    summary: { ...summary, id: point.run, time, savedAt },
    state: { setup, start, end, history },
    keyframe,
  };
}

/** Writes a run's moment for as long as it runs. */
export class ResumeWriter {
  readonly #id = newStateId();
  readonly #stop: () => void;
  /** What each stored part was made from. */
  readonly #sources = new Map<string, unknown>();
  /** The most entries that the game's place has held. */
  #mostEntries = 0;
  #point: ResumePoint | null = null;
  #writing: Promise<void> | null = null;
  #keyframeAt = -Infinity;

  constructor(private readonly run: Run) {
    const timer = setInterval(() => this.#keepUp(), WRITE_MS);
    const listening = new AbortController();
    // A page that is going away gets no further turn, so this writes without reading first.
    const flush = (): void => void (this.#point && this.#hasNews && this.#write().catch(() => undefined));
    addEventListener('pagehide', flush, listening);
    document.addEventListener('visibilitychange', flush, listening);
    // A game resumes only on the saves of its moment, so the moment follows each change to them at once.
    const stopWatching = effect(() => {
      if (run.status.value && this.#point && run.stores.peek() !== this.#sources.get('end'))
        queueMicrotask(() => this.#keepUp());
    });
    this.#stop = () => (clearInterval(timer), listening.abort(), stopWatching());
  }

  /** For a run that the user has left on purpose. */
  async forget(): Promise<void> {
    this.#stop();
    await this.#writing;
    await this.#remove().catch(() => undefined);
  }

  get #hasNews(): boolean {
    const { run } = this;
    if (!run.answers || run.isRewinding.value || !run.saver.isOn.value || run.saver.hasUnsaved) return false;
    return run.status.value.time !== this.#point?.time || run.history.length !== this.#point.entries;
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
    const [stored] = await resumePoints(run.game.id);
    this.#mostEntries = Math.max(this.#mostEntries, stored?.entries ?? 0);
    if (stored?.run !== this.#id) this.#sources.clear();
    if (!this.#hasNews) return;
    const { time, phones } = run.status.value;
    if (phones.every(({ state }) => state === 'destroyed' || state === 'failed')) return this.#remove();
    await this.#write();
    const isStored = run.keyframe !== undefined && run.keyframe === this.#sources.get('keyframe');
    if (Math.abs(time - this.#keyframeAt) < KEYFRAME_MS && (isStored || !run.hasKeyframes)) return;
    this.#keyframeAt = time;
    const keyframe = await run.checkpoint(true);
    const packed = keyframe && (await packKeyframe(keyframe, run.origin.build));
    if (!run.answers) return;
    await writeValues(
      this.#part('summary', lastMomentOf(run).summary),
      ...(packed && keyframe === run.keyframe ? [this.#part('keyframe', packed)] : []),
    );
    this.#sources.set('keyframe', keyframe);
  }

  #part(name: string, value: unknown): [StorageKey, unknown] {
    return [['resume-data', this.run.game.id, name], { run: this.#id, name, value }];
  }

  #write(): Promise<void> {
    const { game, setup, history, origin, keyframe, stores, status } = this.run;
    const { time, scope, phones } = status.value;
    const changes: [StorageKey, unknown][] = [];
    const keep = (name: string, source: unknown, make: () => unknown): void => {
      if (!this.#sources.has(name) || this.#sources.get(name) !== source)
        changes.push(this.#part(name, make()));
      this.#sources.set(name, source);
    };
    if (this.#sources.get('start') !== JSON.stringify(scope)) this.#sources.delete('end');
    keep('setup', setup, () => setup);
    keep('summary', setup, () => lastMomentOf(this.run).summary);
    keep('start', JSON.stringify(scope), () => partOf(scope, origin.stores));
    keep('end', stores.value, () => partOf(scope, stores.value));
    // Unless it is still the run's, the stored one may lie on a path that a rewind has undone.
    if (!this.#sources.has('keyframe') || this.#sources.get('keyframe') !== keyframe)
      keep('keyframe', undefined, () => null);
    logParts(history.length).forEach((name, at) => {
      const [from, to] = [at * ENTRIES_PER_PART, Math.min(history.length, (at + 1) * ENTRIES_PER_PART)];
      keep(name, history[to - 1], () => JSON.stringify(history.slice(from, to)));
    });
    this.#mostEntries = Math.max(this.#mostEntries, history.length);
    this.#point = {
      id: game.id,
      run: this.#id,
      savedAt: Date.now(),
      time,
      entries: history.length,
      cpu: phones[0].cpu,
    };
    return writeValues(...changes, [['resume', game.id], this.#point]);
  }

  async #remove(): Promise<void> {
    const { id } = this.run.game;
    const [stored] = await resumePoints(id);
    this.#sources.clear();
    if (stored === undefined || this.run.saver.isThrowaway) return;
    const names = [...PARTS, ...logParts(Math.max(this.#mostEntries, stored.entries))];
    await writeValues(
      [['resume', id], null],
      ...names.map((name): [StorageKey, null] => [['resume-data', id, name], null]),
    );
  }
}
