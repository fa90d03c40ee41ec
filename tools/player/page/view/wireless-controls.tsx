import { useSignal } from '@preact/signals';
import type { VNode } from 'preact';
import type { Run } from '../run';
import { Choice } from './controls';

/** RC5 commands. */
const BUTTONS: readonly (readonly [face: string, command: number, label?: string])[] = [
  ...[1, 2, 3, 4, 5, 6, 7, 8, 9].map((digit) => [String(digit), digit] as const),
  ['–', 17, 'volume down'],
  ['0', 0],
  ['+', 16, 'volume up'],
  ['▾', 33, 'channel down'],
  ['Off', 12, 'standby'],
  ['▴', 32, 'channel up'],
];
/** RC5 addresses. */
const APPLIANCES = [
  [0, 'TV'],
  [5, 'Video'],
  [8, 'Satellite'],
  [17, 'Tuner'],
  [20, 'CD'],
  [26, 'CD-R'],
] as const;

function Remote({ run, receivers }: { run: Run; receivers: readonly number[] }): VNode {
  const address = useSignal<number>(20);
  const send = (command: number): void =>
    receivers.forEach((phone) => run.input(phone, { remote: { address: address.value, command } }));
  return (
    <div class="remote" role="group" aria-label="Infrared remote control">
      <Choice
        label="Infrared"
        value={address.value}
        options={APPLIANCES}
        onChange={(value) => (address.value = value)}
      />
      {BUTTONS.map(([face, command, label]) => (
        <button
          data-digit={label === undefined || undefined}
          aria-label={`Remote ${label ?? face}`}
          onClick={() => send(command)}
        >
          {face}
        </button>
      ))}
    </div>
  );
}

/** What lies between the phones: a remote control, and the reach of their Bluetooth. */
export function WirelessControls({ run }: { run: Run }): VNode {
  const { phones } = run.setup;
  const receivers = phones.flatMap(({ profile }, phone) =>
    profile.apis.includes('infrared') ? [phone] : [],
  );
  return (
    <div class="wireless">
      {receivers.length > 0 && <Remote run={run} receivers={receivers} />}
      {phones.length > 1 && (
        <label class="range">
          <input
            type="checkbox"
            checked={run.status.value.phones[1]?.inRange ?? true}
            onChange={({ currentTarget }) => run.input(1, { inRange: currentTarget.checked })}
          />
          In Bluetooth range
        </label>
      )}
    </div>
  );
}
