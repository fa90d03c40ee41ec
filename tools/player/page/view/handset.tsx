import type { JSX, VNode } from 'preact';
import type { Profile } from '#kernel';
import { bodyOf, inkOn, proportionsOf } from '../body';
import type { Fit } from '../fit';
import { activePhone } from '../player';
import type { Run } from '../run';
import { Keypad } from './keypad';
import { Screen } from './screen';

function coloursOf(profile: Profile): Record<string, string> {
  const { colour, face, keys } = bodyOf(profile);
  return {
    '--case': colour,
    '--face': face,
    '--face-ink': inkOn(face),
    '--key': keys,
    '--key-ink': inkOn(keys),
  };
}

/** With two phones, the one that was touched last is the one that the keys play. */
function groupOf(run: Run, phone: number): JSX.IntrinsicElements['div'] {
  const { name } = run.setup.phones[phone].profile;
  const isOneOfTwo = run.setup.phones.length > 1;
  return {
    role: 'group',
    'aria-label': isOneOfTwo ? `Phone ${phone + 1}: ${name}` : name,
    'aria-current': isOneOfTwo && activePhone.value === phone,
    onPointerDown: () => (activePhone.value = phone),
  };
}

/** A whole phone, drawn from the `body` of its profile. One em in it is a twentieth of its width. */
export function Handset({ run, phone, scale }: { run: Run; phone: number; scale: number }): VNode {
  const { profile } = run.setup.phones[phone];
  const { form, corners, antenna } = bodyOf(profile);
  const { width, heights } = proportionsOf(profile);
  const pixels = (measure: number): string => `${Math.floor(measure * profile.screen.width * scale)}px`;
  const rows = Object.fromEntries(
    Object.entries(heights).map(([name, height]) => [`--${name}`, pixels(height)]),
  );
  return (
    <div
      {...groupOf(run, phone)}
      class={`handset ${form} ${corners} ${profile.keypad}`}
      style={{
        ...coloursOf(profile),
        ...rows,
        width: pixels(width),
        fontSize: `calc(${pixels(width)} / 20)`,
      }}
    >
      {antenna && <div class="aerial" />}
      <div class="shell lower" />
      <div class="shell upper" />
      <div class="plate" />
      {form === 'flip' && <div class="hinge" />}
      <div class="brow">{profile.name}</div>
      <Screen run={run} phone={phone} scale={scale} />
      <Keypad run={run} phone={phone} />
    </div>
  );
}

/** The screens as large as they can be, with keys for thumbs. Two phones share the keys. */
export function LargeKeys({ run, fit }: { run: Run; fit: Fit }): VNode {
  const phone = activePhone.value;
  return (
    <div
      class={`large-keys ${fit.shape}`}
      style={{ ...coloursOf(run.setup.phones[phone].profile), '--keys': `${fit.keys}px` }}
    >
      <div class="screens">
        {fit.scales.map((scale, each) => (
          <div {...groupOf(run, each)}>
            <Screen run={run} phone={each} scale={scale} />
          </div>
        ))}
      </div>
      {fit.shape !== 'bare' && <Keypad key={phone} run={run} phone={phone} large />}
    </div>
  );
}
