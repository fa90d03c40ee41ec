import type { VNode } from 'preact';
import type { Profile } from '#kernel';
import type { Fit } from '../fit';
import { activePhone } from '../player';
import type { Run } from '../run';
import { Keypad } from './keypad';
import { Screen } from './screen';
import { TextEntry } from './text-entry';

/** The casing follows the class of handset, so a user's own profile gets a fitting one too. */
function finishOf({ screen, keypad }: Profile): string {
  if (screen.bits === 1) return 'slate';
  if (keypad !== 'phone') return 'graphite';
  if (screen.width < 176) return screen.height > screen.width ? 'amber' : 'lagoon';
  return screen.width < 240 ? 'cobalt' : 'steel';
}

function ScreenText({ run, phone }: { run: Run; phone: number }): VNode {
  return <p class="screen-text">{run.status.value.phones.at(phone)?.text}</p>;
}

export function Handset({ run, phone, fit }: { run: Run; phone: number; fit: Fit }): VNode {
  const { profile } = run.setup.phones[phone];
  const isOneOfTwo = run.setup.phones.length > 1;
  return (
    <div
      class={`handset ${fit.shape} ${profile.keypad} ${finishOf(profile)}`}
      role="group"
      aria-label={isOneOfTwo ? `Phone ${phone + 1}: ${profile.name}` : profile.name}
      aria-current={isOneOfTwo && activePhone.value === phone}
      style={{ '--keys': `${fit.keys}px`, '--screen-width': `${profile.screen.width * fit.scale}px` }}
      onPointerDown={() => (activePhone.value = phone)}
      onContextMenu={(event) => event.preventDefault()}
    >
      <div class="face">
        <div class="brow" aria-hidden>
          {profile.name}
        </div>
        <Screen run={run} phone={phone} scale={fit.scale} />
        <ScreenText run={run} phone={phone} />
        <TextEntry run={run} phone={phone} />
      </div>
      {fit.shape !== 'bare' && <Keypad run={run} phone={phone} />}
    </div>
  );
}
