// Evenly random keys cancel each other out. So the monkey plays in one narrow style for a while, as in swarm testing.
import { KEY_NAMES, type KeyName, type Profile, SeededRandom } from '#kernel';
import type { WrittenStep } from '../steps/steps';

/** Gives the next move on a Canvas. */
export type Style = () => WrittenStep;

export type StyleName =
  | 'varied'
  | 'steering'
  | 'idling'
  | 'repeating'
  | 'confirming'
  | 'browsing'
  | 'imitating'
  | 'keyRuns'
  | 'extending';

export interface Tactic {
  readonly style: StyleName;
  /** Seeds the choice of keys and tempo. For the styles that press a fixed series of keys, it is the place to start at. */
  readonly variant: number;
  /** For `extending`. */
  readonly keys?: readonly KeyName[];
  /** For `imitating`, which draws its moves from these. */
  readonly moves?: readonly WrittenStep[];
}

export const ARROWS: readonly KeyName[] = ['LEFT', 'RIGHT', 'UP', 'DOWN'];
export const DIGITS: readonly KeyName[] = ['4', '6', '2', '8'];
const KEYPAD = /^(\d|STAR|POUND)$/;

export function keysOf(profile: Profile): KeyName[] {
  return KEY_NAMES.filter((key) => key in profile.keys || KEYPAD.test(key));
}

/** Whether a step can be taken on any screen, as a part of play. */
export function isPlay(step: WrittenStep): boolean {
  return typeof step === 'object' && ['press', 'hold', 'tap', 'wait'].some((verb) => verb in step);
}

export function anyOf<T>(random: SeededRandom, options: readonly T[]): T {
  return options[random.below(options.length)];
}

/** Gives nothing if no option has any weight. */
export function pickWeighted<T>(
  random: SeededRandom,
  options: readonly T[],
  weightOf: (option: T) => number,
): T | undefined {
  const weights = options.map(weightOf);
  let rest = random.next() * weights.reduce((sum, weight) => sum + weight, 0);
  return options.find((_, index) => (rest -= weights[index]) < 0);
}

/** Taps and drags all over a touch screen. */
export function tapping(random: SeededRandom, { screen }: Profile): Style {
  const point = (): [number, number] => [random.below(screen.width), random.below(screen.height)];
  return () => (random.below(5) > 0 ? { tap: point() } : { drag: { from: point(), to: point() } });
}

/** Steers with some of the directions, at one tempo, and fires never, now and then or all the time. */
export function steering(random: SeededRandom, profile: Profile, variant = random): Style {
  const keys = keysOf(profile);
  if (profile.pointer && variant.below(3) < (keys.includes('LEFT') ? 1 : 2)) return tapping(random, profile);
  const hasArrows = keys.includes('LEFT') && variant.below(5) > 0;
  const all = hasArrows ? ARROWS.filter((key) => keys.includes(key)) : DIGITS;
  const some = all.filter(() => variant.below(3) > 0);
  const directions = anyOf(variant, [all, all, all.slice(0, 2), some.length > 0 ? some : all]);
  const fire = hasArrows && keys.includes('FIRE') ? 'FIRE' : '5';
  const fireOdds = anyOf(variant, [0.05, 0.25, 0.5, 1]);
  const longestHold = anyOf(variant, [1, 1, 4, 8, 15]);
  const pauseOdds = anyOf(variant, [0, 0, 0.3, 0.6]);
  return () => {
    if (random.next() < pauseOdds) return { wait: `${1 + random.below(2 + longestHold)}00ms` };
    const direction = anyOf(random, directions);
    const fires = random.next() < fireOdds;
    if (longestHold === 1) return { press: fires && (fireOdds < 1 || random.below(2)) ? fire : direction };
    return {
      hold: { key: fires ? [direction, fire] : direction, for: `${1 + random.below(longestHold)}00ms` },
    };
  };
}

/** Lets the game run by itself, but for a rare press that may serve or continue. */
function idling(random: SeededRandom, profile: Profile): Style {
  const confirm = confirming(random, profile);
  return () => (random.below(12) === 0 ? confirm() : { wait: '2s' });
}

/** Presses or holds one key again and again. */
function repeating(random: SeededRandom, profile: Profile): Style {
  const keys = keysOf(profile);
  const likely = keys.filter((key) => key === 'FIRE' || key === '5' || ARROWS.includes(key));
  const key = anyOf(random, random.below(4) > 0 ? likely : keys);
  const step: WrittenStep = random.below(2) ? { press: key } : { hold: { key, for: '2s' } };
  return () => step;
}

/** Accepts whatever is offered, which is how most games are started. */
function confirming(random: SeededRandom, profile: Profile): Style {
  const keys = keysOf(profile);
  const accepting = (['FIRE', 'FIRE', '5', 'SOFT1'] as const).filter((key) => keys.includes(key));
  let moves = 0;
  return () => (moves++ % 2 === 1 ? { wait: '300ms' } : { press: anyOf(random, accepting) });
}

/** Works a menu that the game draws itself: a few moves of the cursor, a key that chooses or goes back, and a pause. */
function browsing(random: SeededRandom, profile: Profile): Style {
  const keys = keysOf(profile);
  const [left, right, up, down] = keys.includes('DOWN') ? ARROWS : DIGITS;
  const choosing = (['FIRE', 'FIRE', 'SOFT1', 'SOFT1', '5', 'SOFT2'] as const).filter((key) =>
    keys.includes(key),
  );
  const queue: WrittenStep[] = [];
  return () => {
    if (queue.length === 0) {
      const press = anyOf(
        random,
        [down, down, down, up, right, left].filter((key) => keys.includes(key)),
      );
      const moves = Array<WrittenStep>(anyOf(random, [0, 1, 1, 2, 3, 4, 5])).fill({ press });
      queue.push(...moves, { press: anyOf(random, choosing) }, { wait: '400ms' });
    }
    return queue.shift()!;
  };
}

/** Presses a run of keys that has led to new code, and after it each key in turn. So it finds a long code key by key. */
function extending(run: readonly KeyName[], profile: Profile): KeyName[] {
  return keysOf(profile)
    .filter((key) => KEYPAD.test(key) || ARROWS.includes(key) || key === 'FIRE')
    .flatMap((key) => [...run, key])
    .slice(run.length);
}

/** A de Bruijn sequence, which holds every run of three of the keys once. */
function everyRun(keys: readonly KeyName[]): KeyName[] {
  const sequence = [0, 0, 0];
  const used = new Set([0]);
  for (let key = keys.length - 1; key >= 0; key--) {
    const run = (sequence.at(-2)! * keys.length + sequence.at(-1)!) * keys.length + key;
    if (used.has(run)) continue;
    used.add(run);
    sequence.push(key);
    key = keys.length;
  }
  return sequence.map((index) => keys[index]);
}

/** Every run of three keys, with those of the keypad first. Cheat codes and crashes hide behind such runs. */
export function keyRuns(profile: Profile): KeyName[] {
  const keys = keysOf(profile);
  return [...everyRun(keys.filter((key) => KEYPAD.test(key))), ...everyRun(keys)];
}

/** Null stands for moves of every kind. */
export function styleFor(
  { style, variant, keys: run = [], moves = [] }: Tactic,
  random: SeededRandom,
  profile: Profile,
): Style | null {
  if (style === 'varied') return null;
  if (style === 'imitating') return () => anyOf(random, moves);
  if (style === 'steering') return steering(random, profile, new SeededRandom(variant));
  if (style !== 'keyRuns' && style !== 'extending')
    return { idling, repeating, confirming, browsing }[style](random, profile);
  const keys = style === 'keyRuns' ? keyRuns(profile) : extending(run, profile);
  let next = variant;
  return () => ({ press: keys[next++ % keys.length] });
}
