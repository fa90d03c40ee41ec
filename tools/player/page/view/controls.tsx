import type { LucideIcon } from 'lucide-preact';
import type { ComponentChildren, VNode } from 'preact';
import { useId } from 'preact/hooks';
import { type Shortcut, capOf, namesFor } from '../input/key-map';
import { attempt } from '../notices';
import { settings } from '../settings';

interface IconButtonProps {
  readonly icon: LucideIcon;
  readonly label: string;
  readonly onClick: () => unknown;
  readonly shortcut?: Shortcut;
  readonly pressed?: boolean;
  readonly expanded?: boolean;
}

export function IconButton({
  icon: Icon,
  label,
  onClick,
  shortcut,
  pressed,
  expanded,
}: IconButtonProps): VNode {
  const [name] = shortcut ? namesFor(settings.value.keyMap, shortcut) : [];
  return (
    <button
      class="icon"
      aria-label={label}
      aria-pressed={pressed}
      aria-expanded={expanded}
      title={name ? `${label} (${capOf(name)})` : label}
      onClick={() => attempt(onClick)}
    >
      <Icon size={18} aria-hidden />
    </button>
  );
}

interface ButtonProps {
  readonly onClick: () => unknown;
  readonly primary?: boolean;
  readonly children: ComponentChildren;
}

export function Button({ onClick, primary, children }: ButtonProps): VNode {
  return (
    <button class={primary ? 'button primary' : 'button'} onClick={() => attempt(onClick)}>
      {children}
    </button>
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
