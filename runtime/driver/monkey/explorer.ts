import { KEY_NAMES, type KeyName, type Profile, SeededRandom } from '#kernel';
import type { Handset } from '../session/handset';
import type { WrittenStep } from '../steps/steps';

/** Out of 1000 moves. The rest are key presses. */
const ODDS = { restart: 1, exit: 20, call: 3, wait: 10, hold: 15, choice: 25, tap: 80 };
/** A screen offers this many of its entries and commands at most. */
const MAX_CHOICES = 40;
const TEXTS = ['Rocky', '0', '42', '-1', '99999999999', ' ', 'Zoë & <co>', 'x'.repeat(300)];

export function keysOf(profile: Profile): KeyName[] {
  return KEY_NAMES.filter((key) => key in profile.keys || /^(\d|STAR|POUND)$/.test(key));
}

/** Chooses a monkey's moves. On each screen it tries what it has not tried there, and what led somewhere new. */
export class Explorer {
  readonly #random: SeededRandom;
  readonly #visits = new Map<string, number>();
  /** By screen and move: how often it was made, and the screen that it last led to. */
  readonly #moves = new Map<string, { count: number; ledTo: string }>();
  /** How often each run of three keys was pressed. Cheat codes and crashes hide behind such runs. */
  readonly #keyRuns = new Map<string, number>();
  #lastKeys: KeyName[] = [];
  #made = '';
  #lastMove: { count: number; ledTo: string } | null = null;

  /** `exits` holds the moves that ended the midlet, by screen. Explorers of one midlet may share it. */
  constructor(
    private readonly handset: Handset,
    seed: number,
    readonly exits = new Set<string>(),
  ) {
    this.#random = new SeededRandom(seed ^ 0x6d6f6e6b);
  }

  get screensSeen(): number {
    return this.#visits.size;
  }

  /** A move that ends the midlet is seldom made twice, or a launch would last a few seconds. With `stay`, never. */
  next(stay = false): WrittenStep {
    const screen = this.#arrive();
    if (this.handset.phone.stopped) {
      if (!this.#made.includes('{"wait"')) this.exits.add(this.#made);
      return 'restart';
    }
    for (;;) {
      const step = this.#pick(screen);
      this.#made = `${screen}\n${JSON.stringify(step)}`;
      const leaves =
        step === 'restart'
          ? stay
          : this.exits.has(this.#made) && (stay || this.#random.below(1000) >= ODDS.exit);
      if (!leaves) return step;
    }
  }

  #pick(screen: string): WrittenStep {
    const { profile, window } = this.handset;
    const roll = (odds: number): boolean => this.#random.below(1000) < odds;
    if (roll(ODDS.restart)) return 'restart';
    if (roll(ODDS.call)) return { call: `${1 + this.#random.below(4)}s` };
    if (roll(ODDS.wait) || screen === '') return { wait: `${1 + this.#random.below(5)}s` };
    if (roll(ODDS.hold))
      return { hold: { key: this.#any(keysOf(profile)), for: `${2 + this.#random.below(10)}00ms` } };
    if (profile.pointer && roll(ODDS.tap)) {
      const point = (): [number, number] => [
        this.#random.below(profile.screen.width),
        this.#random.below(profile.screen.height),
      ];
      return roll(800) ? { tap: point() } : { drag: { from: point(), to: point() } };
    }
    if (window.acceptsText && roll(150)) return { type: this.#any(TEXTS) };
    const { kind, text, commands } = this.handset.text();
    // A menu is there to be chosen from. In a game, a command mostly interrupts.
    if (roll(kind === 'canvas' ? ODDS.choice : 500)) {
      const choices: WrittenStep[] = [
        ...commands.filter((each) => each && window.nextKeyToCommand(each)).map((command) => ({ command })),
        ...text
          .slice(0, MAX_CHOICES)
          .filter((each) => each && window.nextKeyToSelect(each))
          .map((select) => ({ select })),
      ];
      if (choices.length > 0) return this.#choose(screen, choices);
    }
    return { press: this.#nextKey() };
  }

  /** Names the present screen by what stays the same while it is played, and counts the visit. */
  #arrive(): string {
    const { kind, title, text, commands } = this.handset.text();
    const words = kind === 'canvas' ? text.slice(0, 2) : text.slice(0, 6);
    const gone = this.handset.phone.stopped || kind === 'none';
    const screen = gone ? '' : [kind, title, ...commands, ...words].join('\n').replace(/\d+/g, '');
    if (!gone) this.#visits.set(screen, (this.#visits.get(screen) ?? 0) + 1);
    if (this.#lastMove !== null) this.#lastMove.ledTo = screen;
    this.#lastMove = null;
    return screen;
  }

  #choose(screen: string, choices: WrittenStep[]): WrittenStep {
    const moveOf = (choice: WrittenStep): string => `${screen}\n${JSON.stringify(choice)}`;
    const chosen = this.#least(choices, (choice) => {
      const move = this.#moves.get(moveOf(choice));
      if (move === undefined) return 0;
      // Leaving the midlet is tried, but seldom.
      return move.count * (move.ledTo === '' ? 50 : Math.log2(2 + (this.#visits.get(move.ledTo) ?? 0)));
    });
    this.#lastMove = this.#moves.get(moveOf(chosen)) ?? { count: 0, ledTo: '' };
    this.#lastMove.count++;
    this.#moves.set(moveOf(chosen), this.#lastMove);
    return chosen;
  }

  #nextKey(): KeyName {
    const before = this.#lastKeys.join();
    const count = (key: KeyName): number => this.#keyRuns.get(`${before},${key}`) ?? 0;
    const key = this.#least(keysOf(this.handset.profile), count);
    this.#keyRuns.set(`${before},${key}`, count(key) + 1);
    this.#lastKeys = [...this.#lastKeys.slice(-1), key];
    return key;
  }

  #least<T>(options: T[], cost: (option: T) => number): T {
    const costs = options.map(cost);
    const lowest = Math.min(...costs);
    return this.#any(options.filter((_, index) => costs[index] === lowest));
  }

  #any<T>(options: readonly T[]): T {
    return options[this.#random.below(options.length)];
  }
}
