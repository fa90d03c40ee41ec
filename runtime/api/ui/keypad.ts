import { IllegalArgumentException } from '#api/java/lang/exceptions';
import { KEY_NAMES, type KeyName, type Phone } from '#kernel';

export const GAME_ACTIONS = { UP: 1, LEFT: 2, RIGHT: 5, DOWN: 6, FIRE: 8 } as const;
const GAME_A = 9;

const DIGIT_ACTIONS = { 2: 'UP', 4: 'LEFT', 6: 'RIGHT', 8: 'DOWN', 5: 'FIRE' } as const;

const PRINTED_NAMES: Partial<Record<KeyName, string>> = {
  UP: 'Up',
  DOWN: 'Down',
  LEFT: 'Left',
  RIGHT: 'Right',
  FIRE: 'Select',
  SOFT1: 'Soft1',
  SOFT2: 'Soft2',
  CLEAR: 'Clear',
  BACK: 'Back',
  MENU: 'Menu',
};

/** The character on one of the twelve keys that every phone has, or null for another key. */
export function characterOf(key: KeyName): string | null {
  if (key === 'STAR') return '*';
  if (key === 'POUND') return '#';
  return key.length === 1 ? key : null;
}

export function isSoftKey(key: KeyName): boolean {
  return key === 'SOFT1' || key === 'SOFT2';
}

export type Arrow = 'UP' | 'DOWN' | 'LEFT' | 'RIGHT';

export function isArrow(key: KeyName): key is Arrow {
  return key === 'UP' || key === 'DOWN' || key === 'LEFT' || key === 'RIGHT';
}

/** A handset's key codes, with their names and game actions. */
export class Keypad {
  readonly #codes = new Map<KeyName, number>();
  readonly #names = new Map<number, string>();
  /** By key code. The first code of an action is the one that `getKeyCode` gives. */
  readonly #actions = new Map<number, number>();

  constructor(phone: Phone) {
    const { keys, gameKeys } = phone.profile;
    for (const key of KEY_NAMES) {
      const character = characterOf(key);
      const code = character?.charCodeAt(0) ?? keys[key];
      if (code === undefined) continue;
      this.#codes.set(key, code);
      this.#names.set(code, character ?? PRINTED_NAMES[key]!);
    }
    const bind = (key: string, action: number): void => {
      const code = this.#codes.get(key as KeyName);
      if (code !== undefined && !this.#actions.has(code)) this.#actions.set(code, action);
    };
    for (const [key, action] of Object.entries(GAME_ACTIONS)) bind(key, action);
    gameKeys.forEach((key, index) => bind(key, GAME_A + index));
    for (const [digit, key] of Object.entries(DIGIT_ACTIONS)) bind(digit, GAME_ACTIONS[key]);
    if (phone.has('soft-keys-are-fire')) for (const key of ['SOFT1', 'SOFT2']) bind(key, GAME_ACTIONS.FIRE);
  }

  has(key: KeyName): boolean {
    return this.#codes.has(key);
  }

  /** The code that a key sends, or 0 if the handset lacks the key. */
  codeOf(key: KeyName): number {
    return this.#codes.get(key) ?? 0;
  }

  actionOfKey(key: KeyName): number {
    return this.#actions.get(this.codeOf(key)) ?? 0;
  }

  actionOf(code: number): number {
    const action = this.#actions.get(code);
    if (action === undefined) this.#check(code);
    return action ?? 0;
  }

  nameOf(code: number): string {
    this.#check(code);
    return this.#names.get(code) ?? String.fromCharCode(code);
  }

  codeOfAction(action: number): number {
    for (const [code, bound] of this.#actions) if (bound === action) return code;
    throw new IllegalArgumentException(`${action} is not a game action`);
  }

  /** Every character is a valid code, because a keyboard can send it. */
  #check(code: number): void {
    if ((code <= 0 || code > 0xffff) && !this.#names.has(code)) {
      throw new IllegalArgumentException(`${code} is not a key code of this handset`);
    }
  }
}
