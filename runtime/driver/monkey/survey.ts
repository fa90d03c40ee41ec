import type { KeyName } from '#kernel';
import type { Picture } from '../session/report';
import type { Session } from '../session/session';
import type { WrittenStep } from '../steps/steps';
import { Album } from './album';
import { Explorer } from './explorer';
import { glanceAt } from './glance';
import { keysOf, steering } from './styles';
import { runnerFor, take } from './take';

/** How long a midlet is left to itself before its first picture is taken and the keys begin. */
const OPENING_MS = 4000;
const POLL_MS = 10;
const LOOK_MS = 400;
/** The first phase takes the default of every menu. The others are the turns that follow it. */
const PHASE_MS = { first: 10_000, steer: 4000, confirm: 2500, vary: 3000 };
/** The keys that may get past a screen, in the order in which they are tried. */
const CONFIRMING: readonly KeyName[] = ['FIRE', '5', 'SOFT1', 'FIRE', 'SOFT1', 'SOFT2'];
/** A key that changes this share of the screen has got past something. */
const ANSWER_MOTION = 0.1;
/** A run with more scenes than this has surely got past the logos. */
const MOST_SPLASH_SCENES = 5;

/** How far a run got. `splash` means that it showed nothing that it does not also show without input. */
export type Stage = 'nothing' | 'splash' | 'menus' | 'play';

export interface Survey {
  /** After the opening, and of play or the nearest thing to it. */
  readonly pictures: readonly [Picture, Picture];
  readonly reached: Stage;
  readonly screens: number;
}

/** Plays a midlet as someone who wants to get into the game and stay there. */
class Visitor {
  readonly album = new Album();
  readonly #runner;
  readonly #explorer: Explorer;
  #confirming = 0;

  constructor(
    private readonly session: Session,
    private readonly end: number,
  ) {
    this.#runner = runnerFor(session, false);
    this.#explorer = new Explorer(this.#runner.handset, session.kernel.seed);
    this.#explorer.interrupts = false;
  }

  get #goesOn(): boolean {
    return this.session.now < this.end && this.#runner.handset.phone.state !== 'failed';
  }

  look(input: Parameters<Album['add']>[2]): void {
    const { handset } = this.#runner;
    const shown = handset.text();
    if (shown.kind !== 'none') this.album.add(handset.picture(), shown, input);
  }

  async play(): Promise<void> {
    await this.#confirm(PHASE_MS.first);
    for (let dullTurns = 0; this.#goesOn;) {
      const style = steering(this.#explorer.random, this.#runner.handset.profile);
      const liveliness = await this.#phase(PHASE_MS.steer, style, 'steering');
      dullTurns = liveliness > 0.7 ? 0 : dullTurns + 1;
      if (dullTurns % 2 === 0 && dullTurns > 0) await this.#phase(PHASE_MS.vary, null, 'other');
      if (dullTurns > 0 || this.#explorer.random.below(3) === 0) await this.#confirm(PHASE_MS.confirm);
    }
  }

  /** Keeps to a key for as long as it leads somewhere new. */
  async #confirm(span: number): Promise<void> {
    const { album } = this;
    const keys = CONFIRMING.filter((key) => keysOf(this.#runner.handset.profile).includes(key));
    let moves = 0;
    const style = (): WrittenStep => {
      if (moves++ % 2 === 1) return { wait: `${LOOK_MS}ms` };
      this.#confirming = album.isFresh && album.motion > ANSWER_MOTION ? 0 : this.#confirming + 1;
      return { press: keys[this.#confirming % keys.length] };
    };
    await this.#phase(span, style, 'other');
  }

  /** Gives the share of its looks that showed a new picture. */
  async #phase(span: number, style: Explorer['style'], input: 'steering' | 'other'): Promise<number> {
    const { session } = this;
    this.#explorer.style = style;
    let [looks, fresh, lookedAt] = [0, 0, session.now];
    for (const end = session.now + span; session.now < end && this.#goesOn;) {
      const before = session.now;
      await take(this.#runner, this.#explorer.next(true));
      if (session.now === before) await session.advance(POLL_MS);
      if (session.now - lookedAt < LOOK_MS) continue;
      this.look(input);
      [looks, fresh, lookedAt] = [looks + 1, fresh + Number(this.album.isFresh), session.now];
    }
    return fresh / Math.max(1, looks);
  }
}

/** Whether a launch that gets no input shows every one of these pictures within `span` ms. */
async function showsUnasked(session: Session, hashes: ReadonlySet<string>, span: number): Promise<boolean> {
  const [handset] = session.handsets;
  const missing = new Set(hashes);
  const look = (): void => void missing.delete(glanceAt(handset.picture()).hash);
  handset.onFrame.add(look);
  await session.advanceTo(span, () => missing.size === 0);
  look();
  return missing.size === 0;
}

/**
 * Plays a session for `span` ms, through whatever the midlet throws, and launches it again if it exits. `start`
 * gives another like it, without which a splash cannot be told from menus. `onFirstScreen` is called as soon as the midlet shows one.
 */
export async function survey(
  session: Session,
  span: number,
  onFirstScreen: () => void,
  start?: () => Promise<Session>,
): Promise<Survey> {
  const [handset] = session.handsets;
  const visitor = new Visitor(session, OPENING_MS + span);
  const { album } = visitor;
  while (session.now < OPENING_MS && handset.window.kind === 'none') await session.advance(POLL_MS);
  if (handset.window.kind !== 'none') onFirstScreen();
  while (session.now < OPENING_MS) {
    await session.advanceTo(Math.min(OPENING_MS, session.now + LOOK_MS));
    visitor.look('none');
  }
  const opening = handset.picture();
  await visitor.play();

  const isInDoubt = album.drew && album.scenes <= MOST_SPLASH_SCENES && !album.sawControls;
  const isStuck =
    isInDoubt && start !== undefined && (await showsUnasked(await start(), album.hashes, session.now));
  const reached = !album.drew ? 'nothing' : isStuck ? 'splash' : album.sawPlay ? 'play' : 'menus';
  return { pictures: [opening, album.playPicture ?? opening], reached, screens: album.scenes };
}
