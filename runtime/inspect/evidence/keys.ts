// What the key codes in a suite say. A game takes FIRE for "right" on a handset with other codes than it expects.
import type { KeyName, Profile } from '#kernel';
import type { Suite } from '#suite/suite';
import type { KeyCodes } from '../code';
import type { Clue } from './clue';

/** Numbers that may be a handset's keys only by chance get the last. */
const WEIGHTS = { softKeys: 8, arrows: 5, doubtful: 2 };

const SOFT_KEYS: readonly KeyName[] = ['SOFT1', 'SOFT2'];
const ARROWS: readonly KeyName[] = ['UP', 'DOWN', 'LEFT', 'RIGHT'];
const TELLING_KEYS: readonly KeyName[] = [...SOFT_KEYS, ...ARROWS, 'FIRE'];

/** The values of `getGameAction`, with which code compares as it would with Motorola's positive arrows. */
const isGameAction = (code: number): boolean => code >= 0 && code <= 12;
const layoutOf = ({ keys }: Profile): string => TELLING_KEYS.map((key) => keys[key]).join();

/** Code compares anything with -1, and keeps coordinates in fields. */
function isBeyondChance({ use }: KeyCodes, known: readonly number[]): boolean {
  if (use === 'handled') return true;
  return known.filter((code) => code !== -1).length >= (use === 'compared' ? 2 : 4);
}

/** Some studios build once, and put each handset's codes in its JAD. */
function statedCodes({ attributes }: Suite): KeyCodes {
  const stated = [...attributes].filter(([name]) => /key|soft|[lr]sk/i.test(name));
  const numbers = stated.flatMap(([, value]) => value.match(/-\d{1,3}(?!\d)/g) ?? []);
  return { codes: new Set(numbers.map(Number)), use: 'handled' };
}

/**
 * Makers gave the same codes to different keys, so a method speaks for a handset only if no other handset
 * explains those codes and more. Code that knows every maker's keys speaks for them all alike.
 */
export function keyClues(
  suite: Suite,
  inCode: readonly KeyCodes[],
  devices: readonly Profile[],
  usual: Profile,
): Clue[] {
  const layouts = new Map(devices.map((device) => [layoutOf(device), device.keys]));
  return [statedCodes(suite), ...inCode].flatMap((found) => {
    const explained = [...layouts].map(([layout, keys]) => {
      const codes = TELLING_KEYS.map((key) => keys[key]!);
      return { layout, keys, known: codes.filter((code) => found.codes.has(code) && !isGameAction(code)) };
    });
    return explained.flatMap(({ layout, keys, known }) => {
      const has = (names: readonly KeyName[]): boolean => names.every((key) => known.includes(keys[key]!));
      const isOutdone = explained.some(
        (other) => other.known.length > known.length && known.every((code) => other.known.includes(code)),
      );
      if (isOutdone || !(has(SOFT_KEYS) || has(ARROWS))) return [];
      const isUsual = layout === layoutOf(usual);
      const isSure = isUsual || isBeyondChance(found, known);
      const weight = !isSure ? WEIGHTS.doubtful : has(SOFT_KEYS) ? WEIGHTS.softKeys : WEIGHTS.arrows;
      const isOfMaker = !isUsual && has(SOFT_KEYS);
      return {
        source: 'keys',
        why: isOfMaker ? `it expects the soft keys to be ${keys.SOFT1} and ${keys.SOFT2}` : undefined,
        isOfMaker,
        points: (handset: Profile) => (layoutOf(handset) === layout ? weight : 0),
      };
    });
  });
}
