// What a suite's code says: the classes that it needs, the key codes that it compares, the sizes that it states.
import type { KeyName, Profile } from '#kernel';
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
  softKeys: 8,
  arrows: 5,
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
      needs.text.names(prefix) || needs.namedApis.some(({ packages }) => packages![0].startsWith(prefix));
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
    const weight = STANDARD.test(api.packages![0]) ? 0.1 : WEIGHTS.makersApi;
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

const SOFT_KEYS: readonly KeyName[] = ['SOFT1', 'SOFT2'];
const ARROWS: readonly KeyName[] = ['UP', 'DOWN', 'LEFT', 'RIGHT'];
const TELLING_KEYS: readonly KeyName[] = [...SOFT_KEYS, ...ARROWS, 'FIRE'];

/** The values of `getGameAction`, with which code compares as it would with Motorola's positive arrows. */
const isGameAction = (code: number): boolean => code >= 0 && code <= 12;

/**
 * Makers gave the same codes to different keys, so a method speaks for a handset only if no other handset
 * explains those codes and more. Code that knows every maker's keys speaks for them all alike.
 */
export function keyClues({ keyCodes }: Constants, devices: readonly Profile[], usual: Profile): Clue[] {
  const layoutOf = ({ keys }: Profile): string => TELLING_KEYS.map((key) => keys[key]).join();
  const layouts = new Map(devices.map((device) => [layoutOf(device), device.keys]));
  const weights = new Map<string, number>();
  for (const codes of keyCodes) {
    const explained = [...layouts].map(([layout, keys]) => {
      const known = TELLING_KEYS.map((key) => keys[key]!).filter(
        (code) => codes.has(code) && !isGameAction(code),
      );
      return { layout, keys, known };
    });
    for (const { layout, keys, known } of explained) {
      const has = (names: readonly KeyName[]): boolean => names.every((key) => known.includes(keys[key]!));
      const weight = has(SOFT_KEYS) ? WEIGHTS.softKeys : has(ARROWS) ? WEIGHTS.arrows : 0;
      const isOutdone = explained.some(
        (other) => other.known.length > known.length && known.every((code) => other.known.includes(code)),
      );
      if (weight > 0 && !isOutdone) weights.set(layout, Math.max(weight, weights.get(layout) ?? 0));
    }
  }
  return [...weights].map(([layout, weight]) => {
    const isUsual = layout === layoutOf(usual);
    const { SOFT1, SOFT2 } = layouts.get(layout)!;
    return {
      source: 'keys',
      why: isUsual ? undefined : `it knows the keys of a handset whose soft keys are ${SOFT1} and ${SOFT2}`,
      isOfMaker: !isUsual,
      points: (handset) => (layoutOf(handset) === layout ? weight : 0),
    };
  });
}

/** Builds for one screen have its size as constants, most plainly where they clear or clip it. */
export function sizeClues({ rectangles, pairs }: Constants, screens: Screens): Clue[] {
  const clues = new Map<string, Clue>();
  for (const area of [
    ...pairs.filter((pair) => screens.has(pair)),
    ...rectangles.filter((each) => screens.fits(each)),
  ]) {
    const size = formatSize(area);
    const [weight, why] = rectangles.includes(area)
      ? [WEIGHTS.rectangle, `its code fills ${size}`]
      : [WEIGHTS.pair, `its code has the size ${size}`];
    clues.set(
      size,
      screens.clue('constants', area, weight * (area.width === area.height ? WEIGHTS.square : 1), why),
    );
  }
  return [...clues.values()];
}
