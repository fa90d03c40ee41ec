import { useSignal } from '@preact/signals';
import type { VNode } from 'preact';
import {
  type Binding,
  DEFAULT_KEY_MAP,
  KEY_LABELS,
  SHORTCUTS,
  capOf,
  nameOf,
  namesFor,
} from '../input/key-map';
import { isChord } from '../input/keyboard';
import { changeSetting, settings } from '../settings';
import { Button, Section } from './controls';

function Row({ binding, label }: { binding: Binding; label: string }): VNode {
  const isListening = useSignal(false);
  const isRefused = useSignal(false);
  const { keyMap } = settings.value;
  const bind = (event: KeyboardEvent): void => {
    if (!isListening.value || event.key === 'Tab') return;
    event.preventDefault();
    event.stopPropagation();
    // Shift may be on its way to a character such as *.
    isRefused.value =
      isChord(event) || ['Control', 'Alt', 'AltGraph', 'Meta', 'Shift', 'CapsLock'].includes(event.key);
    if (isRefused.value) return;
    if (event.key !== 'Escape') changeSetting('keyMap', { ...keyMap, [nameOf(event)]: binding });
    (event.currentTarget as HTMLElement).blur();
  };
  const unbind = (name: string): void =>
    changeSetting('keyMap', Object.fromEntries(Object.entries(keyMap).filter(([other]) => other !== name)));
  return (
    <li>
      <span>{label}</span>
      {namesFor(keyMap, binding).map((name) => (
        <button
          key={name}
          class="cap"
          aria-label={`Remove ${capOf(name)} from ${label}`}
          onClick={() => unbind(name)}
        >
          {capOf(name)}
        </button>
      ))}
      <button
        key="add"
        class="cap new"
        aria-label={`Add a key for ${label}`}
        onClick={({ currentTarget }) => {
          currentTarget.focus();
          isListening.value = true;
        }}
        onBlur={() => (isListening.value = isRefused.value = false)}
        onKeyDown={bind}
      >
        {isRefused.value
          ? 'Not a modifier: press a plain key'
          : isListening.value
            ? 'Press a key, or Esc'
            : '+'}
      </button>
    </li>
  );
}

function Rows({ labels }: { labels: readonly [string, string][] }): VNode {
  return (
    <ul class="bindings">
      {labels.map(([binding, label]) => (
        <Row key={binding} binding={binding as Binding} label={label} />
      ))}
    </ul>
  );
}

export function KeysTab(): VNode {
  const keys = Object.entries(KEY_LABELS);
  const isDigit = ([name]: [string, string]): boolean => name.length === 1;
  return (
    <>
      <p class="hint">
        Click + to add a key, and a key to remove it. In a text field, and on a QWERTY handset, letters type
        themselves.
      </p>
      <Section title="Handset">
        <Rows labels={keys.filter((key) => !isDigit(key))} />
      </Section>
      <Section title="Player">
        <Rows labels={Object.entries(SHORTCUTS)} />
      </Section>
      <Section title="Digits">
        <Rows labels={keys.filter(isDigit)} />
      </Section>
      <div class="row">
        <Button onClick={() => changeSetting('keyMap', DEFAULT_KEY_MAP)}>Reset the keys</Button>
      </div>
    </>
  );
}
