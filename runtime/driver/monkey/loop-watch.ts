import type { Phone } from '#kernel';
import type { Handset } from '../session/handset';
import type { ScreenText } from '../session/report';
import type { WrittenStep } from '../steps/steps';

/** A Canvas has a game loop once it has drawn this many frames that no input asked for. */
const LOOP_FRAMES = 3;
const SUSPECT_MS = 5000;
/** Long enough on one Canvas for a monkey to have tried its commands, and the menus behind them. */
const STOPPED_MS = 45_000;

export const STOPPED_LOOP =
  'The game loop has stopped: the Canvas draws no more frames, and no key or command starts it again.';

/** Plain data, so that it can be kept beside a checkpoint. A Canvas is known by its title and commands. */
export interface LoopState {
  /** The Canvas that last ran a loop. */
  game: string | null;
  /** The Canvas that shows. One without commands does not count, since it is the business of `responds`. */
  canvas: string | null;
  /** The last Canvas that was left alone in this launch, to see whether it runs a loop. */
  watched: string | null;
  ownFrames: number;
  stillMs: number;
}

/**
 * Finds a game whose loop has stopped while its commands still work. A pause or a "game over" stops a loop too,
 * but some key or command then starts it again.
 */
export class LoopWatch {
  /** How often the game has drawn or answered a key. */
  signsOfLife = 0;
  #last: { launch: Phone; frames: number; time: number };

  constructor(
    private readonly handset: Handset,
    readonly state: LoopState = { game: null, canvas: null, watched: null, ownFrames: 0, stillMs: 0 },
  ) {
    let { frames } = handset;
    this.#last = { launch: handset.phone, frames, time: handset.time };
    handset.onFrame.add(() => {
      if (handset.frames > frames && handset.unhandledInputs === 0) state.ownFrames++;
      frames = handset.frames;
    });
  }

  /** Whether the game shows now. */
  get onGame(): boolean {
    return this.state.game !== null && this.state.canvas === this.state.game;
  }

  /** Whether the game has been still for so long that it is time to try every way to start it. */
  get isSuspect(): boolean {
    return this.state.stillMs >= SUSPECT_MS && this.onGame;
  }

  /** Held keys hide whether a Canvas draws by itself, so a new one should be left alone for a moment. */
  get needsWait(): boolean {
    const { canvas, game, watched } = this.state;
    return canvas !== null && canvas !== game && canvas !== watched;
  }

  get stopped(): boolean {
    return this.state.stillMs >= STOPPED_MS && this.onGame;
  }

  /** Notes what the Canvas did during a step, which has left `shown` on the screen. */
  after(step: WrittenStep, { kind, title, commands }: ScreenText): void {
    const { handset, state } = this;
    const { launch, frames, time } = this.#last;
    this.#last = { launch: handset.phone, frames: handset.frames, time: handset.time };
    const before = state.canvas;
    const counts = !handset.phone.stopped && kind === 'canvas' && commands.length > 0;
    const after = (state.canvas = counts ? JSON.stringify([title, commands]) : null);
    if (handset.phone !== launch) Object.assign(state, { game: null, watched: null, stillMs: 0 });
    else if (typeof step === 'object' && 'wait' in step) state.watched = before;
    // A held key repeats, and the end of a call repaints.
    const plain = typeof step === 'object' && ('press' in step || 'wait' in step || 'tap' in step);
    if (after === null || (before !== null && before !== after) || !plain) state.ownFrames = 0;
    else if (before !== null && handset.frames === frames)
      state.stillMs += after === state.game ? handset.time - time : 0;
    else if (before !== null || state.ownFrames >= LOOP_FRAMES) {
      if (state.ownFrames >= LOOP_FRAMES) [state.game, state.ownFrames] = [after, 0];
      state.stillMs = 0;
      this.signsOfLife++;
    }
  }
}
