// What a trial run says. The driver makes the run; this only weighs what was seen.
import type { Size } from '#kernel';
import type { Needs } from '../needs';
import { MAKERS } from '../makers';
import { formatSize, isSameSize, turned } from '../sizes';
import { type Clue, makerClue } from './clue';
import { imageClues } from './resources';
import type { Screens } from './screens';

const WEIGHTS = { corner: 7, middle: 4.8, square: -1.5, overflow: -1.2, runs: 10, missingClass: 8 };
/** How many pixels an area may be off, since the soft keys' labels may take a line. */
const SLACK = 14;

/** The least rectangle round all that a frame showed. */
export interface DrawnArea extends Size {
  readonly x: number;
  readonly y: number;
}

/** What a midlet did in a few seconds on one handset. */
export interface Trial {
  readonly screen: Size;
  readonly drawn: readonly DrawnArea[];
  /** The images that it decoded or made, which a search of its files may have missed. */
  readonly images: readonly Size[];
  /** The messages of its uncaught exceptions. */
  readonly errors: readonly string[];
}

export interface Trials {
  /** The run on a screen larger than any handset's, where the midlet's own size shows. */
  readonly oversized: Trial;
  /** If it threw there, the runs on the likeliest screens, up to the first on which it did not. */
  readonly real: readonly Trial[];
}

/** A game with a fixed layout draws it in the corner or in the middle, however large the screen is. */
function drawnClues({ screen, drawn }: Trial, screens: Screens): Clue[] {
  const isMiddle = (start: number, length: number, whole: number): boolean =>
    Math.abs(start + (length - whole) / 2) <= SLACK;
  const clues: Clue[] = [];
  for (const area of drawn) {
    const { x, y, width, height } = area;
    const isInCorner = x <= 1 && y <= 1;
    if (
      !screens.fits(area) ||
      !(isInCorner || (isMiddle(x, width, screen.width) && isMiddle(y, height, screen.height)))
    )
      continue;
    const weight = isInCorner ? WEIGHTS.corner : WEIGHTS.middle + (width === height ? WEIGHTS.square : 0);
    clues.push(screens.clue('drawn', area, weight, `it draws on ${formatSize(area)}`));
  }
  return clues;
}

/** A small screen would cut off what it draws, or it lays itself out and can use a larger one. */
function overflowClue({ drawn }: Trial, usual: Size): Clue {
  const most = (side: keyof Size): number =>
    Math.min(usual[side], Math.max(0, ...drawn.map((area) => area[side])));
  const [width, height] = [most('width'), most('height')];
  const isCutOff = (screen: Size): boolean => screen.width + SLACK < width || screen.height + SLACK < height;
  return {
    source: 'overflow',
    points: ({ screen }) => (screen.width < usual.width && isCutOff(screen) ? WEIGHTS.overflow : 0),
  };
}

/** If it throws on every screen, the screen is not the cause. */
function errorClues(runs: readonly Trial[]): Clue[] {
  const sound = runs.find(({ errors }) => errors.length === 0)?.screen;
  if (sound === undefined || runs.length === 1) return [];
  const why = `it throws on ${formatSize(runs[0].screen)} and not on ${formatSize(sound)}`;
  return [{ source: 'errors', why, points: ({ screen }) => (isSameSize(screen, sound) ? WEIGHTS.runs : 0) }];
}

/** The clues of the trials, and those of `found` that the trials do not explain away. */
export function withTrials(
  found: readonly Clue[],
  { oversized: trial, real }: Trials,
  needs: Needs,
  screens: Screens,
  usual: Size,
): Clue[] {
  const made = trial.images.map((size) => ({ ...size, name: 'an image that it makes' }));
  const isMissed = (name: string): boolean =>
    needs.usage.classes.get(name) === 'conditional' &&
    trial.errors.some((message) => message.includes(name.replaceAll('/', '.')));
  const missed = trial.errors.length === 0 ? [] : [...needs.usage.classes.keys()].filter(isMissed);
  const missing = MAKERS.filter(({ prefix }) => missed.some((name) => name.startsWith(prefix)));
  const drawn = drawnClues(trial, screens);
  // A game that is played with the phone on its side draws its landscape images turned.
  const isTurned = ({ area }: Clue): boolean =>
    area !== undefined &&
    area.width > area.height &&
    drawn.some((clue) => isSameSize(clue.area!, turned(area)));
  return [
    ...[...found, ...imageClues(made, needs, screens, usual)].filter((clue) => !isTurned(clue)),
    ...drawn,
    overflowClue(trial, usual),
    ...(missing.length === 0 ? errorClues(real) : []),
    ...missing.map(({ name }) =>
      makerClue('classes', name, WEIGHTS.missingClass, `it fails without ${name}'s classes`),
    ),
  ];
}
