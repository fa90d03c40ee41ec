import { useSignal } from '@preact/signals';
import type { VNode } from 'preact';
import { useLayoutEffect } from 'preact/hooks';
import { attempt } from '../notices';
import { revealStage } from './panel-state';

export async function openFiles(files: readonly (File | FileSystemEntry)[]): Promise<void> {
  if (files.length > 0) await (await import('../adding/open-files')).openFiles(files, revealStage);
}

function fileOrFolder(item: DataTransferItem): File | FileSystemEntry {
  const entry = item.webkitGetAsEntry();
  return entry?.isDirectory ? entry : item.getAsFile()!;
}

export function DropTarget(): VNode | null {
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
      const files = [...(event.dataTransfer?.items ?? [])]
        .filter(({ kind }) => kind === 'file')
        .map(fileOrFolder);
      attempt(() => openFiles(files));
    });
  }, []);
  return isOver.value ? <div class="drop">Drop games, a folder or zip of them, saves or states</div> : null;
}
