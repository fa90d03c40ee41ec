import { SeededRandom } from '#kernel';
import { keysOf } from './explorer';
import type { Picture } from '../session/report';
import type { Session } from '../session/session';

/** How long a midlet is left to itself before its first picture is taken and the keys begin. */
const OPENING_MS = 4000;
const POLL_MS = 10;
const MAX_HOLD_MS = 400;
const PAUSE_MS = 100;

export interface Survey {
  /** After the opening, and the last that the midlet showed. */
  readonly pictures: readonly [Picture, Picture];
  /** Whether either picture has more than one colour. */
  readonly drew: boolean;
}

/**
 * Plays a midlet with random keys for `span` ms, through whatever it throws, and launches it again if it exits.
 * `onFirstScreen` is called as soon as it shows one.
 */
export async function survey(session: Session, span: number, onFirstScreen: () => void): Promise<Survey> {
  const [handset] = session.handsets;
  const isShowing = (): boolean => handset.text().kind !== 'none';
  while (session.now < OPENING_MS && !isShowing()) await session.advance(POLL_MS);
  const shown = isShowing();
  if (shown) onFirstScreen();
  await session.advanceTo(OPENING_MS);
  const opening = handset.picture();

  const random = new SeededRandom(session.kernel.seed);
  const keys = keysOf(handset.profile);
  let last = opening;
  while (session.now < OPENING_MS + span && handset.phone.state !== 'failed') {
    if (handset.phone.stopped) {
      if (isShowing()) last = handset.picture();
      handset.input('relaunch');
    }
    const key = keys[random.below(keys.length)];
    handset.input({ down: key });
    await session.advance(PAUSE_MS + random.below(MAX_HOLD_MS));
    handset.input({ up: key });
    await session.advance(PAUSE_MS);
  }
  if (isShowing()) last = handset.picture();
  const isBlank = ({ pixels }: Picture): boolean => pixels.every((pixel) => pixel === pixels[0]);
  return { pictures: [opening, last], drew: (shown || isShowing()) && !(isBlank(opening) && isBlank(last)) };
}
