import { signal } from '@preact/signals';
import { checkSize } from '#suite/limits';
import { messageOf } from '#tools/rpc/peer';
import { readValues, writeValues } from './site';
import { bytesOf } from './user-files';
import { inSpareWorker } from './worker-client';

/** It is stored as one value, which must fit a message to the server. */
const MAX_BYTES = 200 * 2 ** 20;
const CHECK_MS = 60_000;

interface Stored {
  readonly name: string;
  readonly lastModified: number;
  readonly bytes: Uint8Array<ArrayBuffer>;
}

/** The user's own instruments for MIDI. A file goes to each worker without being copied. */
export const soundFont = signal<File | null>(null);

export async function loadSoundFont(): Promise<void> {
  for (const { name, lastModified, bytes } of await readValues<Stored>(['soundfont'])) {
    soundFont.value = new File([bytes], name, { lastModified });
  }
}

/** With null, songs play on the built-in instruments again. */
export async function changeSoundFont(file: File | null): Promise<void> {
  if (file !== null) {
    checkSize(file.name, 'the SoundFont', file.size, MAX_BYTES);
    await inSpareWorker(CHECK_MS, (worker) => worker.call('checkSoundFont', file)).catch((error: unknown) => {
      throw new Error(`${file.name}: ${messageOf(error)}`);
    });
  }
  soundFont.value = file;
  await writeValues([
    ['soundfont'],
    file && { name: file.name, lastModified: file.lastModified, bytes: await bytesOf(file) },
  ]);
}
