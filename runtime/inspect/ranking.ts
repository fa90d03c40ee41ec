// Scores the handsets. Each clue gives points to those that would explain it.
import type { Profile, Size } from '#kernel';
import { changed } from './changes';
import { declaresMidp1 } from './evidence/attributes';
import type { Clue } from './evidence/clue';
import { fitOf } from './evidence/screens';
import { type ApiList, MIDP_20 } from './lists';
import { MAKERS } from './makers';
import type { Needs } from './needs';
import { formatSize, isSameSize } from './sizes';

const POINTS = {
  usualScreen: 1.2,
  monochrome: -0.5,
  /** For a handset that must be given another screen, and at most this much more if its own is far from that. */
  resized: -3.5,
  farFromOwnScreen: -2,
  priorOfResized: 0.2,
  /** For each API that it must be given: a standard one, or a maker's own, which no other handset could have. */
  lacksApi: -3,
  lacksMakersApi: -6,
  /** A suite's declared version has been weighed already. */
  lacksDeclaredVersion: -0.4,
};

export interface Candidate {
  readonly base: Profile;
  /** `base`, or `base` with a screen that a clue asks for. */
  readonly handset: Profile;
  score: number;
}

export interface ScoredClue {
  readonly clue: Clue;
  readonly points: number;
}

/** For each source of evidence, the clue that says most for a handset. */
export function weigh(clues: readonly Clue[], handset: Profile): ScoredClue[] {
  const best = new Map<string, ScoredClue>();
  for (const clue of clues) {
    const points = clue.points(handset);
    if (points > (best.get(clue.source)?.points ?? -Infinity)) best.set(clue.source, { clue, points });
  }
  return [...best.values()];
}

export function scoreOf(clues: readonly Clue[], handset: Profile): number {
  return weigh(clues, handset).reduce((sum, { points }) => sum + points, 0);
}

const pixelsOf = ({ width, height }: Size): number => width * height;

/** The handset with the screen that a clue asks for, unless one of its maker's has that screen already. */
function resizedFor(clue: Clue, base: Profile, devices: readonly Profile[]): Candidate[] {
  const area = clue.area!;
  const suits = (device: Profile): boolean =>
    clue.isStated ? fitOf(area, device) === 1 : clue.points(device) > 0;
  if (devices.some((device) => device.maker === base.maker && suits(device))) return [];
  const height = area.height + (clue.isCanvas ? base.screen.height - base.canvas.height : 0);
  const handset = changed(base, { screen: { width: area.width, height } }).profile;
  // The nearer its own screen is, the better its fonts and its speed suit.
  const ratio = pixelsOf(handset.screen) / pixelsOf(base.screen);
  return [
    {
      base,
      handset,
      score: POINTS.resized + Math.max(POINTS.farFromOwnScreen, 1 - Math.max(ratio, 1 / ratio)),
    },
  ];
}

function lackOf(api: ApiList, { suite }: Needs): number {
  if (api === MIDP_20 && !declaresMidp1(suite)) return POINTS.lacksDeclaredVersion;
  return MAKERS.some(({ prefix }) => api.packages?.at(0)?.startsWith(prefix))
    ? POINTS.lacksMakersApi
    : POINTS.lacksApi;
}

/** Every handset, as it is and with each screen that the clues ask for, best first. */
export function rank(
  clues: readonly Clue[],
  needs: Needs,
  devices: readonly Profile[],
  usual: Profile,
): Candidate[] {
  const asking = new Map<string, Clue>();
  for (const clue of clues) {
    if (clue.isScreen && !asking.has(formatSize(clue.area!))) asking.set(formatSize(clue.area!), clue);
  }
  const candidates = devices.flatMap((base) => [
    { base, handset: base, score: 0 },
    ...[...asking.values()].flatMap((clue) => resizedFor(clue, base, devices)),
  ]);
  for (const candidate of candidates) {
    const { prior = 0, screen } = candidate.handset;
    // A handset is common for its own screen, and hardly for another.
    const share = candidate.handset === candidate.base ? 1 : POINTS.priorOfResized;
    candidate.score += share * prior + scoreOf(clues, candidate.handset);
    if (screen.bits === 1) candidate.score += POINTS.monochrome;
    if (isSameSize(screen, usual.screen)) candidate.score += POINTS.usualScreen;
  }
  // What a handset lacks is slow to find, so it is found only for those that might win.
  const byScore = (a: Candidate, b: Candidate): number => b.score - a.score;
  let best = -Infinity;
  for (const candidate of candidates.sort(byScore)) {
    if (candidate.score <= best) break;
    for (const api of needs.lackedBy(candidate.handset, ['needed'])) candidate.score += lackOf(api, needs);
    best = Math.max(best, candidate.score);
  }
  return candidates.sort(byScore);
}
