import { ownerOf, storeKey, storeNames, tryToLoad } from '#saves/owner';
import { SavedStore } from '#saves/saved-store';
import { formatBytes } from '#suite/limits';
import { costsOf } from '../session/costs';
import type { Handset } from '../session/handset';
import type { Checked } from './steps';
import { bytesOf, formatDuration, millisecondsOf } from './units';

const DEFAULT_SPAN_MS = 2000;
/** How often the heap is measured. */
const SAMPLE_MS = 100;

/** Runs a budget's span through `advance`, and says how the handset broke it, if it did. */
export async function overBudget(
  handset: Handset,
  budget: Checked<'budget'>,
  advance: (ms: number) => Promise<void>,
): Promise<string | null> {
  const span = budget.for === undefined ? DEFAULT_SPAN_MS : millisecondsOf(budget.for);
  const { id } = handset.profile;
  const applies =
    budget.on === undefined || [budget.on].flat().some((on) => on === id || id.startsWith(`${on}+`));
  if (!applies) return advance(span).then(() => null);

  const { profiler } = handset;
  const costsBefore = profiler && costsOf(profiler);
  const framesBefore = handset.frames;
  const heapNow = (): number => (budget.heap === undefined ? 0 : handset.phone.heap.measure());
  let heap = heapNow();
  for (let left = span; left > 0; left -= SAMPLE_MS) {
    await advance(Math.min(left, SAMPLE_MS));
    heap = Math.max(heap, heapNow());
  }

  const frames = handset.frames - framesBefore;
  // One frame of grace: a span rarely begins and ends exactly on a frame.
  if (budget.fps !== undefined && (frames + 1) * 1000 <= budget.fps * span) {
    const rate = ((frames * 1000) / span).toFixed(1);
    const cycles = span * handset.phone.cpu.cyclesPerMs;
    const dearest = (profiler ? costsOf(profiler, costsBefore!) : []).slice(0, 3);
    const shares = dearest.map((cost) => `${cost.name} ${Math.round((cost.cycles * 100) / cycles)}%`);
    const cause = shares.length > 0 ? ` The time went to ${shares.join(', ')}.` : '';
    return `Expected at least ${budget.fps} frames a second, but got ${rate} over ${formatDuration(span)}.${cause}`;
  }
  if (budget.heap !== undefined && heap > bytesOf(budget.heap)) {
    return `Expected at most ${budget.heap} of heap, but ${overrun(heap, budget.heap)} were in use.`;
  }
  const stored = budget.store === undefined ? 0 : storedBytes(handset);
  if (budget.store !== undefined && stored > bytesOf(budget.store)) {
    return `Expected at most ${budget.store} in record stores, but they hold ${overrun(stored, budget.store)}.`;
  }
  return null;
}

/** A size that is over a limit, rounded up. It is exact where rounding would hide the difference. */
function overrun(bytes: number, limit: string): string {
  const rounded = formatBytes(Math.ceil(bytes / 1024) * 1024);
  return bytes < 10_240 || rounded === formatBytes(bytesOf(limit)) ? `${bytes} B` : rounded;
}

/** The sum of what `RecordStore.getSize` gives for the suite's own stores. */
function storedBytes({ host: { storage }, suite }: Handset): number {
  const owner = ownerOf(suite);
  const stores = storeNames(storage, owner).map((name) => tryToLoad(storage, storeKey(owner, name)));
  return stores.reduce((sum, store) => sum + (store instanceof SavedStore ? store.size : 0), 0);
}
