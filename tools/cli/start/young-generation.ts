// V8 doubles its young generation up to 32 MB in any long run that allocates, and the last step gains no speed.
// Its limit can be set only when Node starts, but its growth can be stopped later.

/** Both halves together. */
const ENOUGH_BYTES = 15 << 20;
/** A shorter run has not grown that far, and need not load `node:v8`. */
const LOOK_EVERY_MS = 300;

/** Gives a function that sets V8's flag back, as it must be when a code cache is written. */
export function limitYoungGeneration(): () => void {
  const v8 = (): typeof import('node:v8') => require('node:v8');
  let isLimited = false;
  const timer = setInterval(() => {
    const young = v8()
      .getHeapSpaceStatistics()
      .find((space) => space.space_name === 'new_space');
    isLimited = young !== undefined && young.space_size >= ENOUGH_BYTES;
    if (!isLimited) return;
    v8().setFlagsFromString('--semi-space-growth-factor=1');
    clearInterval(timer);
  }, LOOK_EVERY_MS).unref();
  return () => {
    clearInterval(timer);
    if (isLimited) v8().setFlagsFromString('--semi-space-growth-factor=2');
  };
}
