import type { VNode } from 'preact';
import { current } from '../player';
import { DropTarget } from './drop-target';
import { NoticeList } from './notice-list';
import { Panel } from './panel';
import { isLibraryOnly, isPanelOpen } from './panel-state';
import { Stage } from './stage';
import { PanelButton, Toolbar } from './toolbar';

export function App(): VNode {
  return (
    <div class="app">
      <header class="top-bar">
        <h1>
          <span class="brand">Softkey</span>
          <span class="title">{current.value?.game.name}</span>
        </h1>
        {!isLibraryOnly.value && <Toolbar />}
        {!isLibraryOnly.value && <PanelButton />}
      </header>
      <Stage />
      {(isPanelOpen.value || isLibraryOnly.value) && <Panel />}
      <NoticeList />
      <DropTarget />
    </div>
  );
}
