import type { VNode } from 'preact';
import type { Run } from '../run';
import { changeSetting, settings } from '../settings';
import { changeSoundFont, soundFont } from '../sound-font';
import { pickFiles } from '../user-files';
import { Button, Choice, Section, Switch } from './controls';
import { GameSection } from './game-section';

async function chooseSoundFont(): Promise<void> {
  for (const file of await pickFiles({ accept: '.sf2,.sf3,.dls' })) await changeSoundFont(file);
}

function Instruments(): VNode {
  const name = soundFont.value?.name;
  return (
    <div class="field">
      <span>
        MIDI instruments <small class="hint">{name}</small>
      </span>
      {name ? (
        <Button key="remove" onClick={() => changeSoundFont(null)}>
          Remove
        </Button>
      ) : (
        <Button onClick={chooseSoundFont}>Choose a SoundFont</Button>
      )}
    </div>
  );
}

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
        <Instruments />
        {'vibrate' in navigator && (
          <Switch label="Vibration" isOn={vibration} onChange={(isOn) => changeSetting('vibration', isOn)} />
        )}
      </Section>
    </>
  );
}
