import { attempt } from '../notices';
import { activePhone, current, heldKeys } from '../player';
import { settings } from '../settings';
import { type Shortcut, isShortcut, nameOf } from './key-map';

/** Whether the focused control of the page needs this key for itself. */
function isForControl({ target, key }: KeyboardEvent): boolean {
  if (!(target instanceof Element)) return false;
  if (target.matches('input:not([data-types]), select, textarea')) return true;
  if (target.matches('[data-types]')) return key.length === 1 || ['Process', 'Unidentified'].includes(key);
  return target.matches('button, summary, a') && (key === 'Enter' || key === ' ');
}

export function listenToKeyboard(shortcuts: Readonly<Record<Shortcut, () => unknown>>): void {
  addEventListener('keydown', (event) => {
    const run = current.value;
    if (run === null || event.isComposing || isForControl(event)) return;
    const withAltGraph = event.getModifierState('AltGraph');
    if (event.metaKey || (event.ctrlKey && !withAltGraph)) return;
    const phone = activePhone.value;
    const hasLetters = run.setup.phones[phone].profile.keypad === 'qwerty' && /^\p{L}$/u.test(event.key);
    const isCharacter = /^.$/u.test(event.key);
    if (isCharacter && (hasLetters || run.status.value.phones[phone]?.acceptsText)) {
      event.preventDefault();
      run.input(phone, { paste: event.key });
      return;
    }
    const binding = settings.value.keyMap[nameOf(event)];
    if (binding === undefined || (event.altKey && !withAltGraph)) return;
    event.preventDefault();
    if (!isShortcut(binding)) heldKeys.hold(event.code, phone, [binding]);
    else if (!event.repeat || binding === 'step') attempt(shortcuts[binding]);
  });

  addEventListener('keyup', ({ code, key }) => {
    // macOS sends no keyup for a key that is let go while Command is down.
    if (key === 'Meta') heldKeys.releaseAll();
    else heldKeys.release(code);
  });

  addEventListener('paste', (event) => {
    const run = current.value;
    if (event.target instanceof HTMLInputElement) return;
    if (!run?.status.value.phones[activePhone.value]?.acceptsText) return;
    run.input(activePhone.value, { paste: event.clipboardData?.getData('text') ?? '' });
  });

  addEventListener('blur', () => heldKeys.releaseAll());
  document.addEventListener('visibilitychange', () => heldKeys.releaseAll());
  returnFocusAfterPointer();
}

/** A control that was clicked would keep the focus, and take the next Enter or arrow from the game. */
function returnFocusAfterPointer(): void {
  let byPointer = false;
  addEventListener('pointerdown', () => (byPointer = true), true);
  addEventListener('keydown', () => (byPointer = false), true);
  const blurIf = (selector: string) => (): void => {
    const focused = document.activeElement;
    if (byPointer && focused instanceof HTMLElement && focused.matches(selector)) focused.blur();
  };
  addEventListener('click', blurIf('button:not([data-listening]), summary, [type=checkbox], [type=file]'));
  addEventListener('change', blurIf('select, [type=range]'));
}
