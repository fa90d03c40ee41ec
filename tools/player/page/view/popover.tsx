import { useSignal } from '@preact/signals';
import type { LucideIcon } from 'lucide-preact';
import type { ComponentChildren, VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';

interface PopoverProps {
  readonly icon: LucideIcon;
  readonly label: string;
  /** A menu takes the focus, moves it by the arrows, and closes once an entry has been chosen. */
  readonly isMenu?: boolean;
  readonly children: ComponentChildren;
}

/** A button that shows its children beside it, until Esc or a click elsewhere. */
export function Popover({ icon: Icon, label, isMenu, children }: PopoverProps): VNode {
  const isOpen = useSignal(false);
  const root = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    if (!isOpen.value) return undefined;
    const entries = isMenu ? [...root.current!.querySelectorAll<HTMLElement>('.popover button')] : [];
    const closeIfOutside = ({ target }: Event): void =>
      void (isOpen.value &&= root.current!.contains(target as Node));
    const onKey = (event: KeyboardEvent): void => {
      const step = isMenu ? { ArrowDown: 1, ArrowUp: -1 }[event.key] : undefined;
      if (step !== undefined)
        entries.at((entries.indexOf(event.target as HTMLElement) + step) % entries.length)!.focus();
      else if (event.key === 'Escape') isOpen.value = false;
      else return;
      event.preventDefault();
      event.stopPropagation();
    };
    const listeners = new AbortController();
    const options = { capture: true, signal: listeners.signal };
    addEventListener('pointerdown', closeIfOutside, options);
    addEventListener('focusin', closeIfOutside, options);
    addEventListener('keydown', onKey, options);
    entries.at(0)?.focus();
    return () => listeners.abort();
  }, [isOpen.value]);
  return (
    <div class="anchor" ref={root}>
      <button class="tool" aria-expanded={isOpen.value} onClick={() => (isOpen.value = !isOpen.value)}>
        <Icon size={18} aria-hidden />
        <span>{label}</span>
      </button>
      {isOpen.value && (
        <div
          class={isMenu ? 'popover menu' : 'popover'}
          role="group"
          aria-label={label}
          onClick={() => (isOpen.value = !isMenu)}
        >
          {children}
        </div>
      )}
    </div>
  );
}
