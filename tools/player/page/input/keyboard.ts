import { attempt } from '../notices';
import { activePhone, current, heldKeys } from '../player';
import { settings } from '../settings';
import { isCovered } from '../visibility';
import { isForControl } from './focus';
import { type Binding, type Shortcut, capOf, isCharacterKey, isShortcut, nameOf, namesFor } from './key-map';

/** The control characters by which a text field is edited. */
const EDITING: Readonly<Record<string, string>> = {
  Backspace: '\b',
  Delete: '\x7f',
  Home: '\x01',
  End: '\x05',
};

/** Which keys type their characters on a phone just now, instead of doing what they are bound to. */
function typingOn(phone: number): 'all' | 'letters' | 'none' {
  const run = current.value;
  if (run?.status.value.phones[phone]?.acceptsText) return 'all';
  return run?.setup.phones[phone]?.profile.keypad === 'qwerty' ? 'letters' : 'none';
}

/** What is printed on a key of the keyboard that does `binding` just now, if there is one. */
export function workingCap(binding: Binding, phone = activePhone.value): string | undefined {
  const typing = typingOn(phone);
  const types = (name: string): boolean =>
    typing === 'all' ? isCharacterKey(name) : typing === 'letters' && name.startsWith('Key');
  const name = namesFor(settings.value.keyMap, binding).find((each) => !types(each));
  return name && capOf(name);
}

function typedBy({ key }: KeyboardEvent, phone: number): string | undefined {
  const typing = typingOn(phone);
  if (typing !== 'all') return typing === 'letters' && /^\p{L}$/u.test(key) ? key : undefined;
  const knowsEditing = current.value!.status.value.phones[phone].hasScreen !== undefined;
  return /^.$/u.test(key) ? key : knowsEditing ? EDITING[key] : undefined;
}

/** A key with Ctrl, Alt or Command is the browser's. AltGr only chooses a character. */
export function isChord(event: KeyboardEvent): boolean {
  return event.metaKey || ((event.ctrlKey || event.altKey) && !event.getModifierState('AltGraph'));
}

export function listenToKeyboard(
  shortcuts: Readonly<Record<Shortcut, (key: KeyboardEvent) => unknown>>,
): void {
  addEventListener('keydown', (event) => {
    const run = current.value;
    if (run === null || event.isComposing || event.metaKey || isForControl(event) || isCovered.value) return;
    const phone = activePhone.value;
    // On a Mac, Alt chooses a character too.
    const typed = event.ctrlKey && isChord(event) ? undefined : typedBy(event, phone);
    const binding = isChord(event) ? undefined : settings.value.keyMap[nameOf(event)];
    if (typed !== undefined) run.input(phone, { paste: typed });
    else if (binding === undefined) return;
    else if (!isShortcut(binding)) heldKeys.hold(event.code, phone, [binding]);
    else if (!event.repeat || binding === 'step') attempt(() => shortcuts[binding](event));
    event.preventDefault();
  });

  addEventListener('keyup', ({ code, key }) => {
    // macOS sends no keyup for a key that is let go while Command is down.
    if (key === 'Meta') heldKeys.releaseAll();
    else heldKeys.release(code);
  });

  addEventListener('paste', ({ target, clipboardData }) => {
    const isForField = target instanceof HTMLInputElement || target instanceof HTMLTextAreaElement;
    if (isForField || typingOn(activePhone.value) !== 'all') return;
    current.value!.input(activePhone.value, { paste: clipboardData?.getData('text') ?? '' });
  });

  addEventListener('blur', () => heldKeys.releaseAll());
  document.addEventListener('visibilitychange', () => heldKeys.releaseAll());
}
