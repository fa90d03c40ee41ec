import type { ComponentChildren, VNode } from 'preact';
import type { KeyName } from '#kernel';
import { includes } from '../input/held-keys';
import { KEY_LABELS, capOf, namesFor } from '../input/key-map';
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
const LETTER_ROWS = ['qwertyuiop', 'asdfghjkl', 'zxcvbnm '];
const DIAGONALS = ['UP LEFT', 'UP RIGHT', 'DOWN LEFT', 'DOWN RIGHT'];
/** How long a key stays down when it is activated without a pointer, as by a screen reader. */
const CLICK_MS = 100;

function Key({
  phone,
  name,
  children,
}: {
  phone: number;
  name: KeyName;
  children?: ComponentChildren;
}): VNode {
  const [bound] = namesFor(settings.value.keyMap, name);
  const isDown = includes(heldKeys.down.value, { phone, key: name });
  const click = ({ detail }: MouseEvent): void => {
    if (detail > 0) return;
    heldKeys.hold(`click ${name}`, phone, [name]);
    setTimeout(() => heldKeys.release(`click ${name}`), CLICK_MS);
  };
  return (
    <button
      class={isDown ? 'key down' : 'key'}
      data-keys={name}
      aria-label={KEY_LABELS[name]}
      title={bound && `${KEY_LABELS[name]}: ${capOf(bound)}`}
      onClick={click}
    >
      {children}
    </button>
  );
}

function SideKey({
  run,
  phone,
  name,
  face,
}: {
  run: Run;
  phone: number;
  name: KeyName;
  face: string;
}): VNode | null {
  const { profile } = run.setup.phones[phone];
  const lettersType = profile.keypad === 'qwerty' || run.status.value.phones.at(phone)?.acceptsText;
  const bound = namesFor(settings.value.keyMap, name).find((key) => !lettersType || !key.startsWith('Key'));
  return name in profile.keys ? (
    <Key phone={phone} name={name}>
      <b>{face}</b>
      {bound && name.startsWith('SOFT') && <kbd>{capOf(bound)}</kbd>}
    </Key>
  ) : null;
}

/** Each finger holds the key that it is over now, so it can roll from one key to the next. */
function follow(phone: number, { pointerId, clientX, clientY }: PointerEvent): void {
  const keys = document.elementFromPoint(clientX, clientY)?.closest<HTMLElement>('[data-keys]')?.dataset.keys;
  heldKeys.hold(`pointer ${pointerId}`, phone, (keys?.split(' ') ?? []) as KeyName[]);
}

export function Keypad({ run, phone }: { run: Run; phone: number }): VNode {
  const { profile } = run.setup.phones[phone];
  const side = { run, phone };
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
          <SideKey {...side} name="SOFT1" face="—" />
          <SideKey {...side} name="BACK" face="↩" />
        </div>
        <div class="pad">
          {(['UP', 'LEFT', 'FIRE', 'RIGHT', 'DOWN'] as const).map((name) => (
            <Key phone={phone} name={name} />
          ))}
          {DIAGONALS.map((keys) => (
            <span data-keys={keys} />
          ))}
        </div>
        <div class="side right">
          <SideKey {...side} name="SOFT2" face="—" />
          <SideKey {...side} name="MENU" face="☰" />
          <SideKey {...side} name="CLEAR" face="C" />
        </div>
      </div>
      <div class="characters">
        <div class="numbers">
          {NUMBER_KEYS.map(([name, face, letters]) => (
            <Key phone={phone} name={name}>
              <b>{face}</b>
              {letters && <small>{letters}</small>}
            </Key>
          ))}
        </div>
        {profile.keypad === 'qwerty' &&
          LETTER_ROWS.map((row) => (
            <div class="letters">
              {row.split('').map((text) => (
                <button
                  class="key"
                  aria-label={text.trim() || 'Space'}
                  onClick={() => run.input(phone, { paste: text })}
                >
                  {text}
                </button>
              ))}
            </div>
          ))}
      </div>
    </div>
  );
}
