// What a suite's code says: the classes that it needs, and the sizes that it states.
import type { Profile } from '#kernel';
import type { Constants } from '../code';
import { MAKERS } from '../makers';
import type { Needs } from '../needs';
import { hasApi } from '../requirements';
import { formatSize } from '../sizes';
import { type Clue, makerClue } from './clue';
import type { Screens } from './screens';

const WEIGHTS = {
  maker: 4.5,
  /** For a maker's classes that the code can do without, or that the usual handset has too. */
  makerNamed: 1.4,
  makersApi: 3,
  pointer: 4,
  rectangle: 4.8,
  pair: 2,
  /** What is left of a size's weight if it is a square, as textures and boards are. */
  square: 0.55,
};

/** The packages of APIs that any maker could take up. */
const STANDARD = /^(javax|org|softkey)\//;

export function apiClues(needs: Needs, usual: Profile): Clue[] {
  const clues: Clue[] = [];
  const isNeeded = (start: string): boolean =>
    [...needs.usage.classes].some(([name, need]) => need === 'needed' && name.startsWith(start));
  for (const { name, prefix } of MAKERS) {
    const isNamed =
      needs.text.names(prefix) ||
      needs.namedApis.some(({ packages }) => packages!.some((each) => each.startsWith(prefix)));
    if (!isNamed) continue;
    const isCertain = name !== usual.maker && isNeeded(prefix);
    const [weight, verb] = isCertain ? [WEIGHTS.maker, 'needs'] : [WEIGHTS.makerNamed, 'names'];
    clues.push(makerClue('classes', name, weight, `it ${verb} ${name}'s classes`));
  }
  for (const api of needs.namedApis) {
    if (hasApi(usual, api)) continue;
    if (!needs.likelyRequirements.some(({ need, providers }) => need === 'needed' && providers[0] === api))
      continue;
    // A handset that lacks a standard API only loses points, since any maker's could be given it.
    const weight = api.packages!.every((each) => STANDARD.test(each)) ? 0.1 : WEIGHTS.makersApi;
    clues.push({
      source: api.id,
      why: `it uses ${api.title}`,
      points: (each) => (hasApi(each, api) ? weight : 0),
    });
  }
  if (needs.isPointerOnly) {
    clues.push({
      source: 'pointer',
      why: 'it takes no keys',
      points: ({ pointer }) => (pointer ? WEIGHTS.pointer : 0),
    });
  }
  return clues;
}

/** Builds for one screen have its size as constants, most plainly where they clear or clip it. */
export function sizeClues({ rectangles, pairs }: Constants, screens: Screens): Clue[] {
  const clues = new Map<string, Clue>();
  const filled = new Set(rectangles);
  for (const area of [
    ...pairs.filter((pair) => screens.has(pair)),
    ...rectangles.filter((each) => screens.fits(each)),
  ]) {
    const size = formatSize(area);
    const [weight, why] = filled.has(area)
      ? [WEIGHTS.rectangle, `its code fills ${size}`]
      : [WEIGHTS.pair, `its code has the size ${size}`];
    clues.set(
      size,
      screens.clue('constants', area, weight * (area.width === area.height ? WEIGHTS.square : 1), why),
    );
  }
  return [...clues.values()];
}
