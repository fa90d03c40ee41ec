import { type Actor, PATIENCE_MS, PRESS_MS } from './actor';
import { keysOf } from '../monkey/styles';
import type { Point } from '../session/input';

/** Tries every key, and the screen's corners and middle if it has a pointer, until the picture changes. */
export async function expectResponse(actor: Actor): Promise<void> {
  const { handset } = actor;
  await actor.awaitScreen();
  const before = handset.screen().hash;
  const changed = (): boolean => handset.phone.stopped || handset.screen().hash !== before;
  const { pointer, screen } = handset.profile;
  const along = (length: number): number[] =>
    pointer ? [1, 3, 5, 7, 9].map((tenths) => Math.floor((length * tenths) / 10)) : [];
  const points = along(screen.width).flatMap((x) => along(screen.height).map((y): Point => [x, y]));
  const tries = [
    ...keysOf(handset.profile).map((key) => () => actor.hold([key], PRESS_MS)),
    ...points.map((point) => () => actor.drag(point, point, PRESS_MS)),
    ...Array.from({ length: PATIENCE_MS / 500 }, () => () => actor.advance(500)),
  ];
  for (const attempt of tries) {
    await attempt();
    if (changed()) return;
  }
  const stuck = handset.unhandledInputs > 0;
  const stack = stuck ? handset.phone.events.thread.stack?.() : undefined;
  const cause = stuck ? 'the event thread does not return from a callback' : 'no key or tap changes it';
  actor.failIf(`The screen is frozen: ${cause}.${stack ? `\n${stack}` : ''}`);
}
