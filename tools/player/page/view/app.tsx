import { useSignal } from '@preact/signals';
import { PanelRight, X } from 'lucide-preact';
import type { VNode } from 'preact';
import { useLayoutEffect } from 'preact/hooks';
import { current } from '../player';
import { IconButton } from './controls';
import { DropTarget } from './drop-target';
import { NoticeList } from './notice-list';
import { Panel } from './panel';
import { Stage } from './stage';
import { Tools, Transport } from './toolbar';

/** Where the panel covers the stage instead of lying beside it. layout.css has the same query. */
const COMPACT = '(max-width: 900px), (max-height: 500px)';

export function App(): VNode {
  const panelOpen = useSignal(!matchMedia(COMPACT).matches);
  useLayoutEffect(() => {
    document.onfullscreenchange = () => (panelOpen.value &&= document.fullscreenElement === null);
  }, []);
  const run = current.value;
  const revealStage = (): void => {
    if (matchMedia(COMPACT).matches) panelOpen.value = false;
  };
  return (
    <div class="app">
      <header class="bar">
        <h1>
          <span class="brand">Softkey</span>
          <span class="title">{run?.game.name}</span>
        </h1>
        <div class="toolbar" role="group" aria-label="Player">
          <Transport />
          <Tools />
        </div>
        <IconButton
          icon={panelOpen.value && matchMedia(COMPACT).matches ? X : PanelRight}
          label="Games and settings"
          expanded={panelOpen.value}
          onClick={() => (panelOpen.value = !panelOpen.value)}
        />
      </header>
      <Stage />
      {panelOpen.value && <Panel revealStage={revealStage} />}
      <NoticeList />
      <DropTarget onPlay={revealStage} />
    </div>
  );
}
