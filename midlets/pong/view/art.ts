import { POWERS } from '../rules/power-up';
import { BRICK_KINDS } from '../rules/wall';
import { Strip } from './strip';

export const FLOORS = 4;
export const BURST_FRAMES = 5;
/** Frames of the ball's strip. The two that follow each are its trail. */
export const PLAIN_BALL = 0;
export const BURNING_BALL = 3;
export const TRAIL = 2;

export type Art = ReturnType<typeof loadArt>;

export function loadArt(size: number) {
  const strip = (name: string, frames?: number): Strip => new Strip(`/${size}/${name}.png`, frames);
  return {
    floors: strip('floors', FLOORS),
    /** The wall that lies beyond the posts, on a wide screen. */
    plating: strip('plating'),
    post: strip('post'),
    beam: strip('beam'),
    bricks: strip('bricks', BRICK_KINDS.length),
    bursts: strip('bursts', BURST_FRAMES),
    /** The usual one and the wide one. */
    paddles: strip('paddles', 2),
    balls: strip('balls', 2 * (1 + TRAIL)),
    capsules: strip('capsules', POWERS.length),
    logo: strip('logo'),
  };
}
