import type { Phone } from '#kernel';
import type { Handset } from '../session/handset';
import type { WrittenStep } from '../steps/steps';

/** A Canvas has a game loop once it has drawn this many frames that no input asked for. */
const LOOP_FRAMES = 3;
/** Long enough on one Canvas for a monkey to have tried its commands, and the menus behind them. */
const STOPPED_MS = 45_000;

/**
 * Finds a game whose loop has stopped while its commands still work. A pause or a "game over" stops a loop too,
 * but some key or command then starts it again.
 */
export class LoopWatch {
  /** How often the game has drawn or answered a key. */
  signsOfLife = 0;
  #launch: Phone | null = null;
  /** The Canvas that last ran a loop, known by its title and commands. */
  #game: string | null = null;
  #ownFrames = 0;
  #stillMs = 0;

  constructor(private readonly handset: Handset) {
    let frames = 0;
    handset.onFrame.add(() => {
      if (handset.frames > frames && handset.unhandledInputs === 0) this.#ownFrames++;
      frames = handset.frames;
    });
  }

  /** Whether the game shows now. */
  get onGame(): boolean {
    return this.#game !== null && this.#canvas() === this.#game;
  }

  get stopped(): boolean {
    return this.#stillMs >= STOPPED_MS && this.onGame;
  }

  /** Takes a step through `take`, and notes what the Canvas did. */
  async during<T>(step: WrittenStep, take: () => Promise<T>): Promise<T> {
    const { handset } = this;
    const { frames, time } = handset;
    const before = this.#canvas();
    const result = await take();
    const after = this.#canvas();
    if (handset.phone !== this.#launch) [this.#launch, this.#game] = [handset.phone, null];
    // A held key repeats, and the end of a call repaints.
    const plain = typeof step === 'object' && ('press' in step || 'wait' in step || 'tap' in step);
    if (after === null || (before !== null && before !== after) || !plain) this.#ownFrames = 0;
    else if (before !== null && handset.frames === frames)
      this.#stillMs += after === this.#game ? handset.time - time : 0;
    else if (before !== null || this.#ownFrames >= LOOP_FRAMES) {
      if (this.#ownFrames >= LOOP_FRAMES) [this.#game, this.#ownFrames] = [after, 0];
      this.#stillMs = 0;
      this.signsOfLife++;
    }
    return result;
  }

  /** Null unless a Canvas with commands shows. One without any is the business of `responds`. */
  #canvas(): string | null {
    const { phone, window } = this.handset;
    if (phone.stopped || window.kind !== 'canvas') return null;
    const { title, commands } = this.handset.text();
    return commands.length === 0 ? null : JSON.stringify([title, commands]);
  }
}
