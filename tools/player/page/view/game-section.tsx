import { useSignal } from '@preact/signals';
import type { VNode } from 'preact';
import { formatBytes } from '#suite/limits';
import { messageOf } from '#tools/rpc/peer';
import { adjustmentsIn } from '../game-settings';
import { changeGameSettings, gameSettings } from '../player';
import type { Run } from '../run';
import { changeSetting, settings } from '../settings';
import { site } from '../site';
import { Choice, Section, Switch } from './controls';

const CPU_FACTORS = [0.1, 0.25, 0.5, 1, 2, 4, 16];

type Pairs = Readonly<Record<string, string>> | undefined;

function textOf(pairs: Pairs = {}): string {
  return Object.entries(pairs)
    .map(([key, value]) => `${key}=${value}`)
    .join('\n');
}

/** Each line is KEY=VALUE, or `KEY: VALUE` as in a JAD. */
function pairsIn(text: string, label: string): Pairs {
  const lines = text.split('\n').filter((line) => line.trim() !== '');
  const pairs = lines.map((line) => {
    const [, key, value] = /^\s*([^=:\s][^=:]*?)\s*[=:]\s*(.*?)\s*$/.exec(line) ?? [];
    if (key === undefined) throw new Error(`${label}: expected KEY=VALUE, but a line is "${line.trim()}"`);
    return [key, value];
  });
  return pairs.length > 0 ? Object.fromEntries(pairs) : undefined;
}

/** The handset that the game runs on, and why. */
function Reasons({ run, isBestFit }: { run: Run; isBestFit: boolean }): VNode {
  const { name, screen, limits, growth } = run.setup.phones[0].profile;
  const grows = growth !== undefined && growth.heap > limits.heap;
  return (
    <div class="reasons">
      <p>
        <b>{name}</b> · {screen.width}×{screen.height} · {formatBytes(limits.heap)} of heap
        {grows && ', which grows if needed'}
      </p>
      <ul aria-label="Why this handset">
        {(isBestFit ? (run.game.reasons ?? []) : ['You chose it. Another handset restarts the game.']).map(
          (reason) => (
            <li>{reason}</li>
          ),
        )}
      </ul>
    </div>
  );
}

function Adjustments({ run }: { run: Run }): VNode {
  const { profile } = run.setup.phones[0];
  const adjustments = adjustmentsIn(gameSettings.value);
  const isOpenAtFirst = useSignal(Object.keys(adjustments).length > 0);
  const problem = useSignal<string | null>(null);
  const apply = async (form: HTMLFormElement): Promise<void> => {
    const typed = (name: string): string => (new FormData(form).get(name) as string).trim();
    problem.value = null;
    await changeGameSettings({
      screen: typed('screen').replace('×', 'x') || undefined,
      heap: typed('heap') || undefined,
      properties: pairsIn(typed('properties'), 'System properties'),
      attributes: pairsIn(typed('attributes'), 'JAD attributes'),
    });
  };
  return (
    <details class="entry" open={isOpenAtFirst.value}>
      <summary>Screen, heap, properties and attributes</summary>
      <form
        onSubmit={(event) => {
          event.preventDefault();
          apply(event.currentTarget).catch((error: unknown) => (problem.value = messageOf(error)));
        }}
      >
        <label class="field">
          Screen size
          <input
            type="text"
            name="screen"
            defaultValue={adjustments.screen}
            placeholder={`${profile.screen.width}x${profile.screen.height}`}
          />
        </label>
        <label class="field">
          Heap size
          <input
            type="text"
            name="heap"
            defaultValue={adjustments.heap}
            placeholder={formatBytes(profile.limits.heap).replace(' ', '')}
          />
        </label>
        <label class="field tall">
          System properties
          <textarea
            name="properties"
            spellcheck={false}
            defaultValue={textOf(adjustments.properties)}
            placeholder={'microedition.locale=de-DE\nmicroedition.encoding=UTF-8'}
          />
        </label>
        <label class="field tall">
          JAD attributes
          <textarea
            name="attributes"
            spellcheck={false}
            defaultValue={textOf(adjustments.attributes)}
            placeholder="KEY=VALUE"
          />
        </label>
        {problem.value && (
          <p class="problem" role="alert">
            {problem.value}
          </p>
        )}
        <div class="row">
          <button class="button">Apply and restart</button>
        </div>
      </form>
    </details>
  );
}

export function GameSection({ run }: { run: Run }): VNode {
  const [first, second] = run.setup.phones;
  const { device, directions = 'arrows' } = gameSettings.value;
  const isBestFit = device === undefined;
  const cpu = run.status.value.phones.at(0)?.cpu ?? run.setup.cpu;
  const handsets = site.devices.map(
    ({ id, name, screen }) => [id, `${name} · ${screen.width}×${screen.height}`] as const,
  );
  const factors = [...new Set([...CPU_FACTORS, cpu])].sort((a, b) => a - b);
  return (
    <Section title={run.game.name}>
      <Choice
        label="Handset"
        value={device}
        options={[[undefined, `Best fit: ${run.game.profile.name}`], ...handsets]}
        onChange={(id) => changeGameSettings({ device: id })}
      />
      <Reasons run={run} isBestFit={isBestFit} />
      <Choice
        label="Second phone"
        value={second?.profile.id.split('+')[0]}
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
      {!second && first.profile.apis.includes('infrared') && (
        <Switch
          label="Infrared remote"
          isOn={settings.value.remote}
          onChange={(isOn) => changeSetting('remote', isOn)}
        />
      )}
      <Adjustments key={run.game.id} run={run} />
    </Section>
  );
}
