import { useComputed, useSignal } from '@preact/signals';
import { Menu, Minus, Undo2 } from 'lucide-preact';
import type { ComponentChildren, VNode } from 'preact';
import type { KeyName } from '#kernel';
import { includes } from '../input/held-keys';
import { KEY_LABELS } from '../input/key-map';
import { workingCap } from '../input/keyboard';
import { heldKeys } from '../player';
import type { Run } from '../run';
import { settings } from '../settings';

const NUMBER_KEYS: readonly (readonly [KeyName, face: string, letters: string])[] = [
  ['1', '1', ''],
  ['2', '2', 'abc'],
  ['3', '3', 'def'],
  ['4', '4', 'ghi'],
  ['5', '5', 'jkl'],
  ['6', '6', 'mno'],
  ['7', '7', 'pqrs'],
  ['8', '8', 'tuv'],
  ['9', '9', 'wxyz'],
  ['STAR', '✱', ''],
  ['0', '0', ''],
  ['POUND', '#', ''],
];
/** The halves of a keyboard, each in three rows of five. They lie side by side, or on both sides of the screen. */
const LETTERS = { left: 'qwertasdfgzxcvb', right: 'yuiophjkl@nm,. ' };
const DIAGONALS = ['UP LEFT', 'UP RIGHT', 'DOWN LEFT', 'DOWN RIGHT'];
/** How long a key stays down when it is activated without a pointer, as by a screen reader. */
const CLICK_MS = 100;

interface KeyProps {
  readonly phone: number;
  readonly name: KeyName;
  /** Whether it shows the key of the keyboard that presses it. */
  readonly showsCap?: boolean;
  readonly children?: ComponentChildren;
}

/** Tab passes it by, since the keyboard has a key for it. */
function Key({ phone, name, showsCap, children }: KeyProps): VNode {
  const cap = useComputed(() => workingCap(name, phone)).value;
  const isDown = useComputed(() => includes(heldKeys.down.value, { phone, key: name })).value;
  const click = ({ detail }: MouseEvent): void => {
    if (detail > 0) return;
    heldKeys.hold(`click ${name}`, phone, [name]);
    setTimeout(() => heldKeys.release(`click ${name}`), CLICK_MS);
  };
  return (
    <button
      class={isDown ? 'key down' : 'key'}
      tabIndex={-1}
      data-keys={name}
      data-cap={showsCap ? cap : undefined}
      aria-label={KEY_LABELS[name]}
      title={cap && `${KEY_LABELS[name]}: ${cap}`}
      onClick={click}
    >
      {children}
    </button>
  );
}

/** Each finger holds the key that it is over now, so it can roll from one key to the next. */
function follow(phone: number, { pointerId, clientX, clientY }: PointerEvent): void {
  const keys = document.elementFromPoint(clientX, clientY)?.closest<HTMLElement>('[data-keys]')?.dataset.keys;
  heldKeys.hold(`pointer ${pointerId}`, phone, (keys?.split(' ') ?? []) as KeyName[]);
}

function Letters({ run, phone, half }: { run: Run; phone: number; half: keyof typeof LETTERS }): VNode {
  return (
    <div class={`letters ${half}`}>
      {LETTERS[half].split('').map((text) => (
        <button
          class="key"
          tabIndex={-1}
          aria-label={text.trim() || 'Space'}
          onClick={() => run.input(phone, { paste: text })}
        >
          {text.trim() || '␣'}
        </button>
      ))}
    </div>
  );
}

/** `large` keys have no room for all of a QWERTY handset's at once, so one more key brings the letters in. */
export function Keypad({ run, phone, large }: { run: Run; phone: number; large?: boolean }): VNode {
  const { profile } = run.setup.phones[phone];
  const wantsLetters = useSignal(false);
  const isQwerty = profile.keypad === 'qwerty';
  const showsLetters = isQwerty && (!large || wantsLetters.value);
  const showsPad = !large || !showsLetters;
  const sideKey = (name: KeyName, face: ComponentChildren): VNode | false =>
    name in profile.keys && (
      <Key phone={phone} name={name} showsCap={name.startsWith('SOFT')}>
        {face}
      </Key>
    );
  return (
    <div
      class="keypad"
      onPointerDown={(event) => {
        if (event.button !== 0 || !(event.target as Element).closest('[data-keys]')) return;
        (event.target as Element).setPointerCapture(event.pointerId);
        follow(phone, event);
      }}
      onPointerMove={(event) =>
        (event.target as Element).hasPointerCapture(event.pointerId) && follow(phone, event)
      }
      onLostPointerCapture={({ pointerId }) => heldKeys.release(`pointer ${pointerId}`)}
    >
      <div class="navigation">
        <div class="side left">
          {sideKey('SOFT1', <Minus aria-hidden />)}
          {sideKey('BACK', <Undo2 aria-hidden />)}
          {isQwerty && large && (
            <button
              class="key"
              aria-label="Letters"
              aria-pressed={wantsLetters.value}
              onClick={() => (wantsLetters.value = !wantsLetters.value)}
            >
              {wantsLetters.value ? '123' : 'abc'}
            </button>
          )}
        </div>
        {showsPad && (
          <div class={settings.value.hasFired ? 'pad' : 'pad untried'}>
            {(['UP', 'LEFT', 'RIGHT', 'DOWN'] as const).map((name) => (
              <Key phone={phone} name={name} />
            ))}
            {DIAGONALS.map((keys) => (
              <span data-keys={keys} />
            ))}
            <Key phone={phone} name="FIRE">
              Fire
            </Key>
          </div>
        )}
        <div class="side right">
          {sideKey('SOFT2', <Minus aria-hidden />)}
          {sideKey('MENU', <Menu aria-hidden />)}
          {sideKey('CLEAR', 'C')}
        </div>
      </div>
      <div class="characters">
        {showsPad && (
          <div class="numbers">
            {NUMBER_KEYS.map(([name, face, letters]) => (
              <Key phone={phone} name={name}>
                <b>{face}</b>
                {letters && <small>{letters}</small>}
              </Key>
            ))}
          </div>
        )}
        {showsLetters && <Letters run={run} phone={phone} half="left" />}
        {showsLetters && <Letters run={run} phone={phone} half="right" />}
      </div>
    </div>
  );
}
