import type { VNode } from 'preact';
import { changeGameSettings, gameSettings } from '../player';
import type { Run } from '../run';
import { changeSetting, settings } from '../settings';
import { site } from '../site';
import { Choice, Section } from './controls';

const CPU_FACTORS = [0.1, 0.25, 0.5, 1, 2, 4, 16];

function Switch({ label, name }: { label: string; name: 'vibration' | 'remote' }): VNode {
  return (
    <label class="field">
      {label}
      <input
        type="checkbox"
        checked={settings.value[name]}
        onChange={({ currentTarget }) => changeSetting(name, currentTarget.checked)}
      />
    </label>
  );
}

function GameSection({ run }: { run: Run }): VNode {
  const [first, second] = run.setup.phones;
  const { device, directions = 'arrows' } = gameSettings.value;
  const isBestFit = device === undefined && first.profile.id === run.game.profile.id;
  const cpu = run.status.value.phones.at(0)?.cpu ?? run.setup.cpu;
  const handsets = site.devices.map(
    ({ id, name, screen }) => [id, `${name} · ${screen.width}×${screen.height}`] as const,
  );
  const factors = [...new Set([...CPU_FACTORS, cpu])].sort((a, b) => a - b);
  return (
    <Section title={run.game.name}>
      <Choice
        label="Handset"
        value={isBestFit ? undefined : first.profile.id}
        options={[[undefined, `Best fit: ${run.game.profile.name}`], ...handsets]}
        onChange={(id) => changeGameSettings({ device: id })}
      />
      <Choice
        label="Second phone"
        value={second?.profile.id}
        options={[[undefined, 'None'], ...handsets]}
        onChange={(secondDevice) => changeGameSettings({ secondDevice })}
      />
      {run.game.entries.length > 1 && (
        <Choice
          label="Midlet"
          value={first.entry ?? run.game.entries[0]}
          options={run.game.entries.map((name) => [name, name] as const)}
          onChange={(entry) => changeGameSettings({ entry })}
        />
      )}
      <Choice
        label="CPU speed"
        value={cpu}
        options={factors.map(
          (factor) => [factor, factor === 1 ? 'As on the handset' : `× ${factor}`] as const,
        )}
        onChange={(factor) => changeGameSettings({ cpu: factor })}
      />
      <Choice
        label="Gamepad"
        value={directions}
        options={[
          ['arrows', 'Arrows and fire'],
          ['digits', 'Digits 1 to 9'],
        ]}
        onChange={(value) => changeGameSettings({ directions: value })}
      />
      {!second && first.profile.apis.includes('infrared') && <Switch label="Infrared remote" name="remote" />}
      <p class="hint">Another handset restarts the game.</p>
    </Section>
  );
}

export function SettingsTab({ run }: { run: Run | null }): VNode {
  const { theme, shape, volume } = settings.value;
  return (
    <>
      {run && <GameSection run={run} />}
      <Section title="All games">
        <Choice
          label="Keypad"
          value={shape}
          options={[
            ['auto', 'Where it fits best'],
            ['upright', 'Under the screen'],
            ['sideways', 'Beside the screen'],
            ['bare', 'Hidden'],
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
        {'vibrate' in navigator && <Switch label="Vibration" name="vibration" />}
      </Section>
    </>
  );
}
