// A browser tells a page nothing of a worker's memory, and when a script has used it up, it ends the whole tab. So the
// tab keeps a note while a script runs in sight. One that is still there after a reload means that the tab crashed.
import { effect, signal } from '@preact/signals';
import { hasCheckpoints } from '#driver/checkpoints/has-checkpoints';
import { current } from './player';
import { isOutOfSight } from './visibility';

const KEY = 'softkey-running';

/** Null where the browser blocks it. */
function notes(): Storage | null {
  try {
    return sessionStorage;
  } catch {
    return null;
  }
}

/** A duplicate of a tab has its notes too, but does not start with a reload. */
const isReload = (performance.getEntriesByType('navigation') as PerformanceNavigationTiming[]).some(
  ({ type }) => type === 'reload',
);

/** The id of the game that was running when the browser ended this tab. */
export const crashedGameId = (isReload && notes()?.getItem(KEY)) || null;

const isLeaving = signal(false);
addEventListener('pagehide', () => (isLeaving.value = true));
addEventListener('pageshow', () => (isLeaving.value = false));

effect(() => {
  const run = current.value;
  const isScript = run !== null && !hasCheckpoints(run.setup);
  if (isScript && !isOutOfSight.value && !isLeaving.value) notes()?.setItem(KEY, run.game.id);
  else notes()?.removeItem(KEY);
});
