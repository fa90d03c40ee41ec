import type { LucideIcon } from 'lucide-preact';
import type { ComponentChildren, VNode } from 'preact';
import { useId, useRef } from 'preact/hooks';
import { attempt } from '../notices';

/** Runs an action once at a time, so that a double click does not do it twice. */
function useAction(action: () => unknown): () => void {
  const isBusy = useRef(false);
  return () => {
    if (isBusy.current) return;
    isBusy.current = true;
    attempt(() => new Promise((resolve) => resolve(action())).finally(() => (isBusy.current = false)));
  };
}

export function IconButton({
  icon: Icon,
  label,
  onClick,
}: {
  icon: LucideIcon;
  label: string;
  onClick: () => unknown;
}): VNode {
  return (
    <button class="icon" aria-label={label} title={label} onClick={useAction(onClick)}>
      <Icon size={18} aria-hidden />
    </button>
  );
}

interface ButtonProps {
  readonly onClick: () => unknown;
  readonly primary?: boolean;
  readonly children: ComponentChildren;
}

/** The second click of a double click does nothing, even if another button has come under the pointer by then. */
export function Button({ onClick, primary, children }: ButtonProps): VNode {
  const act = useAction(onClick);
  return (
    <button
      type="button"
      class={primary ? 'button primary' : 'button'}
      onClick={({ detail }) => detail < 2 && act()}
    >
      {children}
    </button>
  );
}

/** Text that may scroll, which the keyboard must be able to reach. */
export function Listing({ label, children }: { label: string; children: ComponentChildren }): VNode {
  return (
    <pre tabIndex={0} role="group" aria-label={label}>
      {children}
    </pre>
  );
}

interface ChoiceProps<Value> {
  readonly label: string;
  readonly value: Value;
  readonly options: readonly (readonly [Value, string])[];
  readonly onChange: (value: Value) => unknown;
}

export function Choice<const Value>({ label, value, options, onChange }: ChoiceProps<Value>): VNode {
  const id = useId();
  return (
    <div class="field">
      <label for={id}>{label}</label>
      <select
        id={id}
        value={options.findIndex(([option]) => option === value)}
        onChange={({ currentTarget }) => attempt(() => onChange(options[currentTarget.selectedIndex][0]))}
      >
        {options.map(([, text], at) => (
          <option value={at}>{text}</option>
        ))}
      </select>
    </div>
  );
}

export function Section({ title, children }: { title: string; children: ComponentChildren }): VNode {
  return (
    <section>
      <h2>{title}</h2>
      {children}
    </section>
  );
}

export function Switch({
  label,
  isOn,
  onChange,
}: {
  label: string;
  isOn: boolean;
  onChange: (isOn: boolean) => void;
}): VNode {
  return (
    <label class="field">
      {label}
      <input
        type="checkbox"
        checked={isOn}
        onChange={({ currentTarget }) => onChange(currentTarget.checked)}
      />
    </label>
  );
}
