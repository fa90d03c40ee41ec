import type { Profile } from '#kernel';
import type { Clue } from './evidence/clue';
import type { Needs } from './needs';
import { type Candidate, scoreOf } from './ranking';
import { isSameSize } from './sizes';

/** A screen is clear if its clues give it so many points, and it leads every other screen by so many. */
const CLEAR = { points: 4.4, lead: 1.5 };
/** A smaller file holds no backdrop. */
const LEAST_PACK_BYTES = 256;
const PLAIN_FILE =
  /\.(class|mf|png|jpe?g|gif|bmp|midi?|wav|mp3|amr|mmf|m3g|txt|xml|properties|java|html?|db)$/i;

/** Only the game's own code can read a file in a format of its own, and the backdrops may be in it. */
function mayHideImages({ suite, images, text }: Needs): boolean {
  const seenInto = new Set(images.map(({ name, pack }) => pack ?? name));
  const isOpaque = ([name, { length }]: [string, Uint8Array]): boolean =>
    length >= LEAST_PACK_BYTES && !PLAIN_FILE.test(name) && !seenInto.has(name);
  return [...suite.files].some(isOpaque) && text.mentions(/create(RGB)?Image|draw(RGB|Pixels)/);
}

/** Whether a run might show what the files do not: a fixed layout, or a class that turns out to be needed. */
export function isWorthATrial(
  needs: Needs,
  clues: readonly Clue[],
  ranking: readonly Candidate[],
  usual: Profile,
): boolean {
  if (needs.isScript || needs.text.isLarge) return false;
  const [{ handset, score }] = ranking;
  if (needs.lackedBy(handset, ['conditional']).length > 0) return true;
  if (!needs.text.mentions(/Canvas/)) return false;
  const rival = ranking.find((other) => !isSameSize(other.handset.screen, handset.screen));
  if (score - (rival?.score ?? -Infinity) < CLEAR.lead) return true;
  const ofScreen = clues.filter(({ area }) => area !== undefined);
  const { width, height } = handset.screen;
  const mayBeTurned =
    width > height && width > usual.screen.width / 2 && needs.text.mentions(/drawRegion|setTransform/);
  if (mayBeTurned && !ofScreen.some(({ isStated, isOfMaker }) => isStated || isOfMaker)) return true;
  if (scoreOf(ofScreen, handset) >= CLEAR.points) return false;
  // A midlet that never asks for a width has a layout of one size.
  return handset !== usual || !needs.text.mentions(/get(Clip)?Width/) || mayHideImages(needs);
}
