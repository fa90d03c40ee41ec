import { signal } from '@preact/signals';
import { Gamepad2, History, Keyboard, type LucideIcon, SlidersHorizontal, Wrench } from 'lucide-preact';
import type { VNode } from 'preact';
import { useLayoutEffect } from 'preact/hooks';
import { attempt } from '../notices';
import { current } from '../player';
import type { Run } from '../run';
import { GamesTab } from './games-tab';
import { KeysTab } from './keys-tab';
import {
  type TabName,
  isLibraryOnly,
  isPanelOverStage,
  isPanelWide,
  openTab,
  revealStage,
} from './panel-state';
import { SavesTab } from './saves-tab';
import { SettingsTab } from './settings-tab';

const TABS: Readonly<Record<TabName, LucideIcon>> = {
  Games: Gamepad2,
  Saves: History,
  Settings: SlidersHorizontal,
  Keys: Keyboard,
  Develop: Wrench,
};

/** Most players never open Develop, so its code is fetched when one does. */
const developerTab = signal<typeof import('./developer-tab') | null>(null);

function DeveloperTab({ run }: { run: Run }): VNode | null {
  useLayoutEffect(() => attempt(async () => (developerTab.value = await import('./developer-tab'))), []);
  const loaded = developerTab.value;
  return loaded && <loaded.DeveloperTab run={run} />;
}

function closeOnEscape(event: KeyboardEvent): void {
  if (event.key !== 'Escape' || !isPanelOverStage.value) return;
  event.stopPropagation();
  revealStage();
}

export function Panel(): VNode {
  const run = current.value;
  const tab = isLibraryOnly.value ? 'Games' : openTab.value;
  useLayoutEffect(() => {
    document.addEventListener('keydown', closeOnEscape);
    return () => document.removeEventListener('keydown', closeOnEscape);
  }, []);
  return (
    <aside class={isPanelWide.value ? 'panel wide' : 'panel'} aria-label="Games and settings">
      {!isLibraryOnly.value && (
        <div class="tabs" role="tablist" aria-label="Panel">
          {Object.entries(TABS).map(([name, Icon]) => (
            <button role="tab" aria-selected={tab === name} onClick={() => (openTab.value = name as TabName)}>
              <Icon size={18} aria-hidden />
              {name}
            </button>
          ))}
        </div>
      )}
      <div class="tab" role="tabpanel" aria-label={tab} key={tab}>
        {tab === 'Games' && <GamesTab />}
        {tab === 'Saves' && run && <SavesTab run={run} />}
        {tab === 'Settings' && <SettingsTab run={run} />}
        {(tab === 'Saves' || tab === 'Develop') && !run && <p class="hint">No game is running.</p>}
        {tab === 'Keys' && <KeysTab />}
        {tab === 'Develop' && run && <DeveloperTab run={run} />}
      </div>
    </aside>
  );
}
