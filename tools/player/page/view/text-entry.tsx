import type { VNode } from 'preact';
import type { Run } from '../run';

/** A real field over the handset's own, because only that brings up the keyboard of a touch device. */
export function TextEntry({ run, phone }: { run: Run; phone: number }): VNode | null {
  if (!run.status.value.phones[phone]?.acceptsText) return null;
  const flush = (field: HTMLInputElement): void => {
    if (field.value !== '') run.input(phone, { paste: field.value });
    field.value = '';
  };
  return (
    <input
      class="text-entry"
      data-types
      aria-label="Type into the handset's text field"
      placeholder="Tap to type"
      autocomplete="off"
      autocapitalize="off"
      onInput={(event) => event.isComposing || flush(event.currentTarget)}
      onCompositionEnd={(event) => flush(event.currentTarget)}
    />
  );
}
