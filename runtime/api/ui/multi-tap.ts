import type { KeyName, Phone } from '#kernel';
import { Alarm } from './alarm';
import { characterOf } from './keypad';
import {
  DECIMAL,
  INITIAL_CAPS_SENTENCE,
  INITIAL_CAPS_WORD,
  NUMERIC,
  PASSWORD,
  PHONENUMBER,
  type TextContent,
} from './text-content';

/** The characters that repeated presses of each key go through. */
const CYCLES: Partial<Record<KeyName, string>> = {
  1: ".,?!1@'-_():/",
  2: 'abc2',
  3: 'def3',
  4: 'ghi4',
  5: 'jkl5',
  6: 'mno6',
  7: 'pqrs7',
  8: 'tuv8',
  9: 'wxyz9',
  0: ' 0\n',
  STAR: '*+#=%&$;"<>~',
};

const MODES = ['abc', 'ABC', '123'] as const;
type Mode = (typeof MODES)[number];

/** After this pause, the same key begins a new character. */
const COMMIT_MS = 1000;

/** Turns the keys of a phone's keypad into text. */
export class MultiTap {
  readonly #content: TextContent;
  readonly #hasLetterKeys: boolean;
  readonly #timeout: Alarm;
  readonly #changed: () => void;
  #mode: Mode = 'abc';
  /** The character before the caret that the same key would replace, and the text that it is part of. */
  #tap: { key: KeyName; index: number; draft: string } | null = null;

  constructor(phone: Phone, content: TextContent, changed: () => void) {
    this.#content = content;
    this.#changed = changed;
    this.#hasLetterKeys = phone.profile.keypad === 'phone';
    this.#timeout = new Alarm(phone, () => this.commit());
  }

  /** Whether the character before the caret can still change. */
  get isComposing(): boolean {
    return this.#tap !== null && this.#tap.draft === this.#content.draft;
  }

  /** The sign of the input mode. */
  get mode(): string {
    if (this.#isNumber) return '123';
    if (!this.#hasLetterKeys) return '';
    return this.#mode === 'abc' && this.#wantsCapital(this.#content.caret) ? 'Abc' : this.#mode;
  }

  get #isNumber(): boolean {
    const { kind } = this.#content;
    return kind === NUMERIC || kind === DECIMAL || kind === PHONENUMBER;
  }

  /** Editing begins, in the mode that the midlet has asked for. */
  begin(): void {
    const subset = this.#content.inputMode;
    this.#mode = subset === 'MIDP_UPPERCASE_LATIN' ? 'ABC' : subset?.endsWith('_DIGITS') ? '123' : 'abc';
  }

  commit(): void {
    if (this.#tap === null) return;
    this.#tap = null;
    this.#timeout.cancel();
    this.#changed();
  }

  nextMode(): void {
    this.commit();
    this.#mode = MODES[(MODES.indexOf(this.#mode) + 1) % MODES.length];
    this.#changed();
  }

  press(key: KeyName): void {
    const character = characterOf(key);
    if (character === null) return;
    const content = this.#content;
    const { caret, kind } = content;
    if (kind === PHONENUMBER) return key === 'STAR' ? this.#cycle(key, '*+pw') : this.#insert(character);
    if (this.#isNumber && key === 'STAR' && kind === DECIMAL) return this.#insert('.');
    if (this.#isNumber && (key === 'STAR' || key === 'POUND')) {
      const negative = content.draft.startsWith('-');
      if (content.edit(0, negative ? 1 : 0, negative ? '' : '-')) content.caret = content.draft.length;
    } else if (this.#isNumber || !this.#hasLetterKeys) this.#insert(character);
    else if (key === 'POUND') this.nextMode();
    else if (this.#mode === '123' && key !== 'STAR') this.#insert(character);
    else {
      const at = this.isComposing && this.#tap!.key === key ? caret - 1 : caret;
      const capital = this.#mode === 'ABC' || this.#wantsCapital(at);
      this.#cycle(key, capital ? CYCLES[key]!.toUpperCase() : CYCLES[key]!);
    }
  }

  /** Holding a key gives the digit on it. */
  hold(key: KeyName): void {
    if (!this.isComposing || this.#tap!.key !== key) return;
    this.#content.edit(this.#content.caret - 1, this.#content.caret, characterOf(key)!);
    this.commit();
  }

  #insert(character: string): void {
    this.commit();
    this.#content.edit(this.#content.caret, this.#content.caret, character);
  }

  #cycle(key: KeyName, characters: string): void {
    const content = this.#content;
    const again = this.isComposing && this.#tap!.key === key;
    const first = again ? this.#tap!.index + 1 : 0;
    this.commit();
    for (let step = 0; step < characters.length; step++) {
      const index = (first + step) % characters.length;
      if (!content.edit(content.caret - (again ? 1 : 0), content.caret, characters[index])) continue;
      this.#tap = { key, index, draft: content.draft };
      return this.#timeout.set(COMMIT_MS);
    }
  }

  #wantsCapital(at: number): boolean {
    const { constraints, draft } = this.#content;
    if (constraints & PASSWORD) return false;
    if (constraints & INITIAL_CAPS_WORD) return at === 0 || /\s/.test(draft[at - 1]);
    if (!(constraints & INITIAL_CAPS_SENTENCE)) return false;
    const before = draft.slice(0, at).trimEnd();
    return before === '' || (before.length < at && '.?!'.includes(before.at(-1)!));
  }
}
