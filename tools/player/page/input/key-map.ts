import type { KeyName } from '#kernel';

export const SHORTCUTS = {
  pause: 'Pause',
  step: 'Step one frame',
  fastForward: 'Fast-forward',
  slowMotion: 'Slow motion',
  rewind: 'Rewind',
  saveState: 'Save state',
  loadState: 'Restore last state',
  otherPhone: 'Other phone',
} as const;

export type Shortcut = keyof typeof SHORTCUTS;
export type Binding = KeyName | Shortcut;
/** From the names that `nameOf` gives to what they do. */
export type KeyMap = Readonly<Record<string, Binding>>;

export const DIGITS = ['1', '2', '3', '4', '5', '6', '7', '8', '9', '0'] as const;

/** What people, and screen readers, call the handset's keys. */
export const KEY_LABELS: Readonly<Record<KeyName, string>> = {
  UP: 'Up',
  DOWN: 'Down',
  LEFT: 'Left',
  RIGHT: 'Right',
  FIRE: 'Fire',
  SOFT1: 'Left soft key',
  SOFT2: 'Right soft key',
  CLEAR: 'Clear',
  BACK: 'Back',
  MENU: 'Menu',
  STAR: 'Star',
  POUND: 'Pound',
  ...(Object.fromEntries(DIGITS.map((digit) => [digit, digit])) as Record<(typeof DIGITS)[number], string>),
};

export const DEFAULT_KEY_MAP: KeyMap = {
  ArrowUp: 'UP',
  ArrowDown: 'DOWN',
  ArrowLeft: 'LEFT',
  ArrowRight: 'RIGHT',
  Enter: 'FIRE',
  Space: 'FIRE',
  KeyQ: 'SOFT1',
  F1: 'SOFT1',
  KeyW: 'SOFT2',
  F2: 'SOFT2',
  Backspace: 'CLEAR',
  Escape: 'BACK',
  KeyM: 'MENU',
  KeyE: 'STAR',
  '*': 'STAR',
  KeyR: 'POUND',
  '#': 'POUND',
  ...Object.fromEntries(DIGITS.map((digit) => [`Digit${digit}`, digit])),
  ...Object.fromEntries(DIGITS.map((digit) => [`Numpad${digit}`, digit])),
  KeyP: 'pause',
  F8: 'pause',
  Period: 'step',
  KeyF: 'fastForward',
  F7: 'fastForward',
  KeyS: 'slowMotion',
  F3: 'slowMotion',
  KeyZ: 'rewind',
  F4: 'rewind',
  F6: 'saveState',
  F9: 'loadState',
  KeyO: 'otherPhone',
};

const CAPS: Readonly<Record<string, string>> = {
  ArrowUp: '↑',
  ArrowDown: '↓',
  ArrowLeft: '←',
  ArrowRight: '→',
  Escape: 'Esc',
  Period: '.',
  Comma: ',',
};

/** Letters go by what is printed on them, and the other keys by where they lie, on any layout. */
export function nameOf({ key, code }: Pick<KeyboardEvent, 'key' | 'code'>): string {
  if (/^[a-z]$/i.test(key)) return `Key${key.toUpperCase()}`;
  return ['*', '#', 'Enter'].includes(key) ? key : code;
}

/** What is printed on a key of the keyboard. */
export function capOf(name: string): string {
  return CAPS[name] ?? name.replace(/^(Key|Digit)/, '').replace('Numpad', 'Num ');
}

export function namesFor(map: KeyMap, binding: Binding): string[] {
  return Object.keys(map).filter((name) => map[name] === binding);
}

/** Whether the key of this name types a character. */
export function isCharacterKey(name: string): boolean {
  return /^(Key|Digit|Numpad\d|Space|Period|Comma|Semicolon|Quote|Backquote|Slash|Backslash|Bracket|Minus|Equal|.$)/.test(
    name,
  );
}

export function isShortcut(binding: Binding): binding is Shortcut {
  return binding in SHORTCUTS;
}
