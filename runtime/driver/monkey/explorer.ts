import { type KeyName, SeededRandom } from '#kernel';
import type { Handset } from '../session/handset';
import type { ScreenText } from '../session/report';
import type { WrittenStep } from '../steps/steps';
import { type Style, anyOf, keysOf, tapping } from './styles';

/** Out of 1000 moves. The rest are key presses. */
const ODDS = {
  restart: 1,
  exit: 20,
  call: 3,
  wait: 10,
  hold: 15,
  choice: 25,
  escape: 150,
  menu: 600,
  untried: 300,
  tap: 250,
};
/** A screen offers this many of its entries and commands at most. */
const MAX_CHOICES = 40;
const MOST_IGNORED_MOVES = 6;
/** So many lines of a screen's text are part of its name. The later ones change, or hold what was typed. */
const NAMING_LINES = { canvas: 2, list: 6, alert: 2, form: 1, textbox: 0 };
const TEXTS = ['Rocky', '0', '1', '2', '42', '-1', '99999999999', ' ', 'Zoë & <co>', 'x'.repeat(300)];

/** What explorers of one midlet learn, and may share. A move is named by its screen and its step. */
export interface Experience {
  /** The moves that ended the midlet. */
  readonly exits: Set<string>;
  /** How often each entry and command was chosen. */
  readonly choices: Map<string, number>;
}

export function noExperience(): Experience {
  return { exits: new Set(), choices: new Map() };
}

/** Names a screen by what stays the same while it is played. The name is empty if nothing shows. */
export function screenName({ kind, title, text, commands }: ScreenText): string {
  if (kind === 'none') return '';
  const words = text.slice(0, NAMING_LINES[kind]);
  return [kind, title, ...commands, ...words].join('\n').replace(/\d+/g, '');
}

/** Chooses a monkey's moves. On each screen it prefers the entries and commands that it has tried least. */
export class Explorer {
  /** How it plays on a Canvas. Without a style it makes moves of every kind. */
  style: Style | null = null;
  /** Whether it also calls the handset, and restarts a midlet that has not exited. */
  interrupts = true;
  /** Whether it tries other moves when those of its style bring no frame. */
  givesUp = true;
  readonly random: SeededRandom;
  readonly #keys: KeyName[];
  /** The keys still to come in this round, so that none is left out for long. */
  #round: KeyName[] = [];
  #made = '';
  /** How many moves in a row have brought no frame. */
  #ignoredMoves = 0;
  #frames = 0;

  constructor(
    private readonly handset: Handset,
    seed: number,
    readonly experience = noExperience(),
  ) {
    this.random = new SeededRandom(seed ^ 0x6d6f6e6b);
    this.#keys = keysOf(handset.profile);
  }

  /** A move that ends the midlet is seldom made twice, or a launch would last a few seconds. With `stay`, never. */
  next(stay = false, shown = this.handset.text()): WrittenStep {
    const { exits } = this.experience;
    if (this.handset.phone.stopped) {
      if (this.#made !== '' && !this.#made.includes('{"wait"')) exits.add(this.#made);
      this.#made = '';
      return 'restart';
    }
    const { frames } = this.handset;
    [this.#ignoredMoves, this.#frames] = [frames === this.#frames ? this.#ignoredMoves + 1 : 0, frames];
    const screen = screenName(shown);
    for (let style = this.style; ; style = null) {
      const step = this.#pick(screen, shown, style);
      this.#made = moveName(screen, step);
      // Whether leaving fails may depend on how the game went, so it is tried again, but ever more seldom.
      const retryOdds = Math.max(ODDS.exit, 4000 / (this.experience.choices.get(this.#made) ?? Infinity));
      const leaves = step === 'restart' ? stay : exits.has(this.#made) && (stay || !this.#roll(retryOdds));
      if (!leaves) return step;
    }
  }

  /** A move that breaks into whatever is going on: a command, a call, a restart or any key. */
  interruption(): WrittenStep {
    const { handset, random } = this;
    const shown = handset.text();
    if (handset.phone.stopped || shown.kind === 'none') return this.next();
    const choices = this.#choices(shown);
    if (choices.length > 0 && this.#roll(600)) return this.#choose(screenName(shown), choices);
    if (this.#roll(300)) return random.below(3) > 0 ? { call: '1s' } : 'restart';
    const softKeys = this.#keys.filter((key) => key.startsWith('SOFT'));
    return { press: anyOf(random, softKeys.length > 0 && this.#roll(400) ? softKeys : this.#keys) };
  }

  #pick(screen: string, shown: ScreenText, style: Style | null): WrittenStep {
    const { random, interrupts } = this;
    const { profile, window } = this.handset;
    if (screen === '') return { wait: '1s' };
    const isCanvas = shown.kind === 'canvas';
    if (isCanvas && interrupts && shown.commands.length > 0 && this.#roll(ODDS.untried)) {
      const untried = this.#choices(shown).filter(
        (step) => !this.experience.choices.has(moveName(screen, step)),
      );
      if (untried.length > 0) return this.#choose(screen, untried);
    }
    const isIgnored = this.#ignoredMoves >= MOST_IGNORED_MOVES && this.givesUp;
    if (isCanvas && style !== null && !(isIgnored && this.#roll(500))) return style();
    if (interrupts && this.#roll(ODDS.restart)) return 'restart';
    if (interrupts && this.#roll(ODDS.call)) return { call: `${1 + random.below(4)}s` };
    if (this.#roll(ODDS.wait)) return { wait: `${1 + random.below(5)}s` };
    if (this.#roll(ODDS.hold)) return { hold: { key: this.#nextKey(), for: `${2 + random.below(10)}00ms` } };
    if (profile.pointer && this.#roll(ODDS.tap)) return tapping(random, profile)();
    if (window.acceptsText && this.#roll(300))
      return this.#roll(250) ? 'clear' : { type: anyOf(random, TEXTS) };
    // A menu is there to be chosen from. In a game, a command mostly interrupts.
    if (this.#roll(!isCanvas ? ODDS.menu : isIgnored ? ODDS.escape : ODDS.choice)) {
      const choices = this.#choices(shown);
      if (choices.length > 0) return this.#choose(screen, choices);
    }
    return { press: this.#nextKey() };
  }

  #choices({ kind, text, commands }: ScreenText): WrittenStep[] {
    const { window } = this.handset;
    const entries = kind === 'canvas' ? [] : text.slice(0, MAX_CHOICES);
    return [
      ...commands.filter((each) => each && window.nextKeyToCommand(each)).map((command) => ({ command })),
      ...entries.filter((each) => each && window.nextKeyToSelect(each)).map((select) => ({ select })),
    ];
  }

  #choose(screen: string, steps: WrittenStep[]): WrittenStep {
    const { choices } = this.experience;
    const moves = steps.map((step) => moveName(screen, step));
    const counts = moves.map((move) => choices.get(move) ?? 0);
    // Someone who wants to play takes the first entry of a menu, and not a command.
    const first = steps.findIndex((step) => typeof step === 'object' && 'select' in step);
    const fewest = Math.min(...counts);
    const indices = [...steps.keys()];
    const index =
      this.style !== null && first >= 0 && this.#roll(this.interrupts ? 300 : 800)
        ? first
        : anyOf(this.random, this.#roll(700) ? indices.filter((at) => counts[at] === fewest) : indices);
    choices.set(moves[index], counts[index] + 1);
    return steps[index];
  }

  #nextKey(): KeyName {
    if (this.#round.length === 0) this.#round = [...this.#keys, ...this.#keys];
    return this.#round.splice(this.random.below(this.#round.length), 1)[0];
  }

  #roll(odds: number): boolean {
    return this.random.below(1000) < odds;
  }
}

function moveName(screen: string, step: WrittenStep): string {
  return `${screen}\n${JSON.stringify(step).replace(/(?<="select":.*)\d+/g, '')}`;
}
