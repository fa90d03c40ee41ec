import type { Handset } from '../session/handset';
import { hashPixels } from '../session/report';

/** How often the monkey looks whether the picture has changed, and how long a still one makes it suspicious. */
const LOOK_MS = 2000;
const STILL_MS = 20_000;

/** Plain data, so that it can be kept beside a checkpoint. */
export interface FreezeState {
  hash: string;
  lookedAt: number;
  changedAt: number;
  changes: number;
}

/** Says when a picture has stood still for so long that the `responds` step should check it. */
export class FreezeWatch {
  constructor(
    private readonly handset: Handset,
    readonly state: FreezeState = { hash: '', lookedAt: 0, changedAt: 0, changes: 0 },
  ) {}

  /** Call it after each step. A midlet whose picture has never changed is not frozen, only plain. */
  looksFrozen(): boolean {
    const { handset, state } = this;
    const { time, window } = handset;
    if (handset.phone.stopped || window.kind === 'none' || time - state.lookedAt < LOOK_MS) return false;
    const hash = hashPixels(window.shown().pixels);
    if (hash !== state.hash) Object.assign(state, { hash, changedAt: time, changes: state.changes + 1 });
    state.lookedAt = time;
    if (time - state.changedAt < STILL_MS) return false;
    state.changedAt = time;
    return handset.unhandledInputs > 0 || (state.changes > 1 && window.kind === 'canvas');
  }
}
