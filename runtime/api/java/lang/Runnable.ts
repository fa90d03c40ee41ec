import type { Blocking } from '#kernel';

/** Work for a thread, a timer or `Display.callSerially`. `run` may be `async`. */
export interface Runnable {
  run(): Blocking<void>;
}
