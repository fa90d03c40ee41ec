// Long steps that may stand for all the play of a failing run.
import { type KeyName, SeededRandom } from '#kernel';
import { PRESS_MS, RELEASE_MS } from '../steps/actor';
import type { WrittenStep } from '../steps/steps';
import { formatDuration, millisecondsOf } from '../steps/units';
import type { TimedStep } from './reproducer';
import { ARROWS, DIGITS, anyOf, isPlay } from './styles';

const LONGEST_PATTERN = 4;
const RANDOM_PATTERNS = 200;
/** Left, right, up, down and fire. */
const CONTROLS: readonly (readonly KeyName[])[] = [
  [...ARROWS, 'FIRE'],
  [...DIGITS, '5'],
];
/** One sweep in this many goes up and down. */
const UPRIGHT_EVERY = 5;
/** In tenths of a second. It takes a sprite across most screens. */
const LONGEST_STROKE = 12;

/** The least time that a press, a tap, a hold or a wait takes. */
function durationOf(step: WrittenStep): number {
  if (typeof step === 'object' && 'wait' in step) return millisecondsOf(step.wait);
  return RELEASE_MS + (typeof step === 'object' && 'hold' in step ? millisecondsOf(step.hold.for) : PRESS_MS);
}

function repeatFor(steps: readonly WrittenStep[], ms: number): { times: number; steps: WrittenStep[] } {
  const turnMs = steps.reduce((sum, step) => sum + durationOf(step), 0);
  return { times: Math.ceil((ms + 1) / turnMs), steps: [...steps] };
}

/** A step that goes on for not much more than `ms`. */
export function cutTo(step: WrittenStep, ms: number): WrittenStep {
  if (typeof step === 'string') return step;
  const cut = (duration: string): string =>
    millisecondsOf(duration) > ms + 1000 ? formatDuration(Math.ceil((ms + 1) / 1000) * 1000) : duration;
  if ('wait' in step) return { wait: cut(step.wait) };
  if ('hold' in step) return { hold: { key: step.hold.key, for: cut(step.hold.for) } };
  if (!('repeat' in step)) return step;
  const repeat = repeatFor(step.repeat.steps, ms);
  return repeat.times < step.repeat.times ? { repeat } : step;
}

/** The keys that some steps use, the commonest first. */
function keysIn(steps: readonly WrittenStep[]): KeyName[] {
  const counts = new Map<KeyName, number>();
  for (const step of steps) {
    const keys =
      typeof step === 'string' ? [] : 'press' in step ? step.press : 'hold' in step ? step.hold.key : [];
    for (const key of [keys].flat() as KeyName[]) counts.set(key, (counts.get(key) ?? 0) + 1);
  }
  return [...counts.keys()].sort((a, b) => counts.get(b)! - counts.get(a)!);
}

/** Steps that go on for `ms`: a wait, the commonest keys, and then short patterns from the run, over and over. */
export function fillersFor(run: readonly TimedStep[], ms: number): WrittenStep[] {
  const moves = run.map(({ step }) => step).filter(isPlay);
  const presses = keysIn(moves).map((press) => ({ press }));
  const holds = presses.slice(0, 2).map(({ press: key }) => ({ hold: { key, for: formatDuration(ms) } }));
  const random = new SeededRandom(moves.length);
  const patterns = Array.from({ length: moves.length > 0 ? RANDOM_PATTERNS : 0 }, (_, index) => {
    const [start, length] = [random.below(moves.length), 2 + random.below(LONGEST_PATTERN - 1)];
    return index % 2 === 0
      ? moves.slice(start, start + length)
      : Array.from({ length }, () => anyOf(random, moves));
  });
  const distinct = new Map(
    [presses.slice(0, LONGEST_PATTERN), presses.slice(0, 1), ...patterns].map((each) => [
      JSON.stringify(each),
      each,
    ]),
  );
  const repeats = [...distinct.values()]
    .filter((each) => each.some((step) => !('wait' in (step as object))))
    .map((each) => ({ repeat: repeatFor(each, ms) }));
  return [{ wait: formatDuration(ms) }, ...repeats.slice(0, 2), ...holds, ...repeats.slice(2)];
}

/** Steps that fire and go to and fro for `ms`, with strokes of many lengths. So a paddle or a ship is played blind. */
export function sweepsFor(run: readonly TimedStep[], ms: number): WrittenStep[] {
  const keys = keysIn(run.map(({ step }) => step));
  const used = (some: readonly KeyName[]): KeyName[] => some.filter((key) => keys.includes(key));
  const controls = CONTROLS.find(([left, right]) => used([left, right]).length === 2);
  if (controls === undefined) return [];
  const [left, right, up, down, fire] = controls;
  const upright = used([up, down]).length === 2 ? [up, down] : [left, right];
  const shots = used([fire]).map((press) => ({ press }));
  const random = new SeededRandom(run.length);
  const stroke = (key: KeyName): WrittenStep => ({
    hold: { key, for: `${2 + random.below(LONGEST_STROKE - 1)}00ms` },
  });
  return Array.from({ length: RANDOM_PATTERNS }, (_, turn) => {
    const axis = (turn + 1) % UPRIGHT_EVERY === 0 ? upright : [left, right];
    return { repeat: repeatFor([...shots, ...axis.map(stroke)], ms) };
  });
}
