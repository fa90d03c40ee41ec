// Saves that are about to be replaced, or that could not be stored, are kept as save states. The player never
// deletes one of those by itself.
import { type Stores, holds } from '#tools/states/stores';
import { type Moment, lastMomentOf } from './moment';
import { showInfo } from './notices';
import type { Run } from './run';
import { storage } from './site';
import {
  type BackupReason,
  type StateSummary,
  finalSavesOf,
  loadStates,
  statesOf,
  storeState,
} from './state-store';

async function anyHolds(states: readonly StateSummary[], saves: Stores): Promise<boolean> {
  for (const state of states) {
    const final = await finalSavesOf(state);
    if (final !== undefined && holds(final.entries, saves)) return true;
  }
  return false;
}

/** A state that launches the game afresh on `saves`. */
function launchOn(saves: Stores, run: Run): Moment {
  const { summary, state } = lastMomentOf(run);
  return {
    summary: { ...summary, time: 0 },
    state: { ...state, start: saves, end: saves, history: [] },
    keyframes: [],
  };
}

/** Makes sure that a state of the run's game holds `saves`. */
export async function backUp(run: Run, saves: Stores, reason: BackupReason): Promise<void> {
  await loadStates();
  if (!(await anyHolds(statesOf(run.game), saves))) {
    const left = run.leftMoment;
    const leftHoldsThem = left?.summary.game.id === run.game.id && holds(left.state.end.entries, saves);
    const { summary, state, keyframes } = leftHoldsThem ? left : launchOn(saves, run);
    await storeState({
      summary: { ...summary, automatic: true, reason },
      state: { ...state, backedUp: saves.scope },
      keyframes,
    });
  }
  if (reason === 'could not be saved')
    showInfo(`What ${run.game.name} could not save is kept as a save state.`);
}

/** Whether deleting this state would delete the only copy of the saves in it. */
export async function holdsLastCopy(state: StateSummary): Promise<boolean> {
  const saves = await finalSavesOf(state);
  if (saves === undefined || saves.entries.length === 0 || holds(await storage.read('saves', []), saves))
    return false;
  const others = statesOf(state.game).filter(({ id }) => id !== state.id);
  return !(await anyHolds(others, saves));
}
