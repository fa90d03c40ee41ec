import { signal } from '@preact/signals';
import { Gamepad2, History, Keyboard, SlidersHorizontal, Wrench } from 'lucide-preact';
import type { VNode } from 'preact';
import { current } from '../player';
import { DeveloperTab } from './developer-tab';
import { GamesTab } from './games-tab';
import { KeysTab } from './keys-tab';
import { SavesTab } from './saves-tab';
import { SettingsTab } from './settings-tab';
import { Tools } from './toolbar';

const TABS = {
  Games: Gamepad2,
  Saves: History,
  Settings: SlidersHorizontal,
  Keys: Keyboard,
  Develop: Wrench,
};

const open = signal('Games');

/** `revealStage` closes the panel if it hides the handset. */
export function Panel({ revealStage }: { revealStage: () => void }): VNode {
  const run = current.value;
  return (
    <aside class="panel">
      <div onClick={revealStage}>
        <Tools />
      </div>
      <div class="tabs" role="tablist" aria-label="Panel">
        {Object.entries(TABS).map(([name, Icon]) => (
          <button role="tab" aria-selected={open.value === name} onClick={() => (open.value = name)}>
            <Icon size={18} aria-hidden />
            {name}
          </button>
        ))}
      </div>
      <div class="tab" role="tabpanel" aria-label={open.value}>
        {open.value === 'Games' && <GamesTab onPlay={revealStage} />}
        {open.value === 'Saves' && run && <SavesTab run={run} onPlay={revealStage} />}
        {open.value === 'Settings' && <SettingsTab run={run} />}
        {open.value === 'Keys' && <KeysTab />}
        {open.value === 'Develop' && run && <DeveloperTab run={run} />}
      </div>
    </aside>
  );
}
