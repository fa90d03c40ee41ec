import { useSignal } from '@preact/signals';
import type { VNode } from 'preact';
import { useLayoutEffect } from 'preact/hooks';
import { attempt, showInfo } from '../notices';
import { play } from '../player';

/** Adds the files to the library. If they are one game, it starts. */
export async function openFiles(files: readonly File[], onPlay: () => void): Promise<void> {
  const added = await (await import('../dropped-files')).addFiles(files);
  if (added.length > 1) showInfo(`Added ${added.length} games.`);
  if (added.length !== 1) return;
  onPlay();
  await play(added[0]);
}

export function DropTarget({ onPlay }: { onPlay: () => void }): VNode | null {
  const isOver = useSignal(false);
  useLayoutEffect(() => {
    addEventListener('dragover', (event) => {
      event.preventDefault();
      isOver.value = event.dataTransfer?.types.includes('Files') ?? false;
    });
    addEventListener('dragleave', ({ relatedTarget }) => (isOver.value &&= relatedTarget !== null));
    addEventListener('drop', (event) => {
      event.preventDefault();
      isOver.value = false;
      const files = [...(event.dataTransfer?.files ?? [])];
      attempt(() => openFiles(files, onPlay));
    });
  }, []);
  return isOver.value ? <div class="drop">Drop a JAR, with its JAD if it has one</div> : null;
}
