import type { VNode } from 'preact';
import type { Run } from '../run';
import { changeSetting, settings } from '../settings';
import { Choice, Section, Switch } from './controls';
import { GameSection } from './game-section';

export function SettingsTab({ run }: { run: Run | null }): VNode {
  const { theme, shape, filter, volume, vibration } = settings.value;
  return (
    <>
      {run && <GameSection run={run} />}
      <Section title="All games">
        <Choice
          label="Picture"
          value={filter}
          options={[
            ['sharp', 'Sharp pixels'],
            ['lcd', 'LCD'],
            ['smooth', 'Smooth'],
          ]}
          onChange={(value) => changeSetting('filter', value)}
        />
        <Choice
          label="Keypad"
          value={shape}
          options={[
            ['auto', 'Where it fits best'],
            ['upright', 'Under the screen'],
            ['sideways', 'Beside the screen'],
            ['bare', 'Hidden: the screen alone'],
          ]}
          onChange={(value) => changeSetting('shape', value)}
        />
        <Choice
          label="Theme"
          value={theme}
          options={[
            ['system', 'As the system'],
            ['light', 'Light'],
            ['dark', 'Dark'],
          ]}
          onChange={(value) => changeSetting('theme', value)}
        />
        <label class="field">
          Volume
          <input
            type="range"
            max={1}
            step={0.05}
            value={volume}
            onChange={({ currentTarget }) => changeSetting('volume', currentTarget.valueAsNumber)}
          />
        </label>
        {'vibrate' in navigator && (
          <Switch label="Vibration" isOn={vibration} onChange={(isOn) => changeSetting('vibration', isOn)} />
        )}
      </Section>
    </>
  );
}
