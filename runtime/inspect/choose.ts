// Chooses a handset for a suite: it gathers the clues, ranks the handsets by them, and explains the winner.
import type { Profile } from '#kernel';
import { DEVICE_ATTRIBUTE, type Suite } from '#suite/suite';
import { GROWTH, featuresFor, growthFor, lackedFeatures } from './allowances';
import { changed, deviceNamed } from './changes';
import { isWorthATrial } from './doubt';
import { attributeClues } from './evidence/attributes';
import type { Clue } from './evidence/clue';
import { apiClues, sizeClues } from './evidence/code';
import { keyClues } from './evidence/keys';
import { nameClues } from './evidence/names';
import { fileClues, imageClues } from './evidence/resources';
import { Screens } from './evidence/screens';
import { type Trials, withTrials } from './evidence/trial';
import { type Needs, needsOf } from './needs';
import { type Candidate, rank, weigh } from './ranking';
import { formatSize } from './sizes';

/** The usual handset would have been chosen anyway, so a weaker clue than this is no reason for it. */
const LEAST_FOR_USUAL = 2.5;
const MOST_REASONS = 3;

export interface Choice {
  /** The handset with what it was given. Its id says how it was changed. */
  readonly profile: Profile;
  /** The evidence for it, strongest first, as clauses such as `its file name says 176x208`. */
  readonly reasons: readonly string[];
  /** All of that, and what the handset was given, in one line. */
  readonly reason: string;
  /** False if a trial run might choose better. */
  readonly isClear: boolean;
  /** For trial runs: the best handset for each screen, likeliest first, with only what it certainly needs. */
  contenders(): Profile[];
}

function cluesOf(needs: Needs, devices: readonly Profile[], usual: Profile, trials?: Trials): Clue[] {
  const screens = new Screens(devices);
  const stated = [...nameClues(needs.suite, devices, screens), ...attributeClues(needs, screens)];
  const models = stated.filter(({ source }) => source === 'model');
  if (models.some(({ isDecisive }) => isDecisive) && models.every(({ area }) => area === models[0].area))
    return stated;
  const constants = needs.code.constants();
  const found = [
    ...apiClues(needs, usual),
    ...keyClues(needs.suite, constants.keyCodes, devices, usual),
    ...sizeClues(constants, screens),
    // The images on a Form say nothing of the screen.
    ...(needs.text.mentions(/Canvas/) ? imageClues(needs.images, needs, screens, usual.screen) : []),
    ...fileClues(needs, usual.screen),
  ];
  return [
    ...stated,
    ...(trials === undefined ? found : withTrials(found, trials, needs, screens, usual.screen)),
  ];
}

function contendersOf(ranking: readonly Candidate[], needs: Needs): Profile[] {
  const byScreen = new Map<string, Profile>();
  for (const { base, handset } of ranking) {
    const { screen } = handset;
    if (byScreen.has(formatSize(screen))) continue;
    const features = [...lackedFeatures(handset, needs, ['needed']), 'no-quirks'];
    const { profile } = changed(base, { screen, features });
    byScreen.set(formatSize(screen), { ...profile, growth: GROWTH });
  }
  return [...byScreen.values()];
}

/** The handset that a suite was most likely made for, with what it lacks, and why. It runs no code of the suite. */
export function chooseDevice(suite: Suite, devices: readonly Profile[], trials?: Trials): Choice {
  const needs = needsOf(suite);
  const own = deviceNamed(suite.attributes.get(DEVICE_ATTRIBUTE) ?? '', devices);
  if (own !== undefined) {
    const reason = 'its project names it';
    const profile = { ...own, growth: growthFor(needs, true) };
    return { profile, reasons: [reason], reason, isClear: true, contenders: () => [] };
  }
  const usual = devices.reduce((best, device) => ((device.prior ?? 0) > (best.prior ?? 0) ? device : best));
  const clues = cluesOf(needs, devices, usual, trials);
  const ranking = rank(clues, needs, devices, usual);
  const [{ base, handset }] = ranking;

  const telling = weigh(clues, handset)
    .filter(({ clue, points }) => clue.why !== undefined && points > (base === usual ? LEAST_FOR_USUAL : 0))
    .sort((a, b) => b.points - a.points)
    .map(({ clue }) => clue);
  const isOwn = telling.some(({ isOfMaker }) => isOfMaker);
  const filled = clues.flatMap(({ area, isOfMaker, isStated, isCanvas }) =>
    area && !isOfMaker && !isStated && !isCanvas ? area : [],
  );
  const features = featuresFor(handset, needs, isOwn, filled);
  // A midlet that knows nothing of this maker does not expect its faults.
  if (!isOwn && base !== usual) features.push('no-quirks');
  const { profile, phrases } = changed(base, { screen: handset.screen, features });

  const reasons = [...new Set(telling.map(({ why }) => why!))].slice(0, MOST_REASONS);
  const why = reasons.join(', and ') || (base === usual ? 'the default' : 'its files suit it best');
  return {
    profile: { ...profile, growth: growthFor(needs, isOwn) },
    reasons,
    reason: phrases.length === 0 ? why : `${why}; given ${phrases.join(', ')}`,
    isClear: trials !== undefined || !isWorthATrial(needs, clues, ranking, usual),
    contenders: () => contendersOf(ranking, needs),
  };
}

/** As `chooseDevice`, but where that is unclear it weighs the trials that `trialsFor` gives. */
export async function chooseByTrial(
  suite: Suite,
  devices: readonly Profile[],
  trialsFor: (choice: Choice) => Promise<Trials | undefined>,
): Promise<Choice> {
  const choice = chooseDevice(suite, devices);
  return choice.isClear ? choice : chooseDevice(suite, devices, await trialsFor(choice));
}
