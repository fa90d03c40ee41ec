// A control that kept the focus would take the next Enter, Space or arrow from the game. So each gives the focus
// up once it has been used. Browsers go on from the same place at the next Tab.

/** The list that the user has opened. The page hears no keys while it is open, so the next key means it has closed. */
let openedList: EventTarget | null = null;

function leaveControl(): false {
  (document.activeElement as HTMLElement | null)?.blur();
  return false;
}

/** A closed list would change its value at an arrow or a letter. It may only open. */
function opensList(list: HTMLSelectElement, event: KeyboardEvent): boolean {
  if (CSS.supports('selector(:open)') && list.matches(':open')) return true;
  if (openedList === list || !['Enter', ' ', 'ArrowUp', 'ArrowDown'].includes(event.key)) {
    event.preventDefault();
    return leaveControl();
  }
  openedList = list;
  if (event.key !== ' ' && 'showPicker' in list) {
    event.preventDefault();
    list.showPicker();
  }
  return true;
}

/** Whether the focused control needs this key for itself. If it has no more use for the focus, it loses that. */
export function isForControl(event: KeyboardEvent): boolean {
  const { target, key } = event;
  if (!(target instanceof HTMLElement) || target === document.body) return false;
  if (['Tab', 'Shift', 'Control', 'Alt', 'CapsLock', 'Insert'].includes(key)) return true;
  if (target.matches('[data-types]')) return key.length === 1 || ['Process', 'Unidentified'].includes(key);
  if (key === 'Escape') return !leaveControl();
  if (target instanceof HTMLSelectElement) return opensList(target, event);
  if (target.matches('[type=range], [tabindex="0"]'))
    return /^(Arrow|Page|Home|End)/.test(key) || leaveControl();
  if (target.matches('[type=checkbox]')) return key === ' ' || leaveControl();
  if (target.matches('input, textarea')) return true;
  return key === 'Enter' || key === ' ' || leaveControl();
}

export function returnFocusToGame(): void {
  let byPointer = false;
  addEventListener('keydown', () => (byPointer = false), true);
  addEventListener('focusout', ({ target }) => target === openedList && (openedList = null));
  addEventListener('pointerdown', ({ target }) => ([byPointer, openedList] = [true, target]), true);
  // These run before the control's own handler, which may then move the focus to a place of its choice.
  const leaveIf = (selector: () => string) => (): void => {
    if (document.activeElement?.matches(selector())) leaveControl();
  };
  addEventListener(
    'click',
    leaveIf(() => 'button, a, summary, [type=checkbox], [tabindex="0"]'),
    true,
  );
  addEventListener(
    'change',
    leaveIf(() => (byPointer ? 'select, [type=range]' : 'select')),
    true,
  );
  // A form is read first.
  addEventListener(
    'submit',
    leaveIf(() => 'form *'),
  );
}
