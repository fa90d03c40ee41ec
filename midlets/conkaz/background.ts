import { IOException, Thread } from 'softkey/midp';

/** Runs `work` on a thread of its own, until it ends or its connection does. Then `atEnd` is called. */
export function inBackground(work: () => Promise<void>, atEnd?: () => void): void {
  new Thread({
    async run() {
      try {
        await work();
      } catch (error) {
        if (!(error instanceof IOException)) throw error;
      } finally {
        atEnd?.();
      }
    },
  }).start();
}
