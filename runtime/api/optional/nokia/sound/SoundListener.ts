import type { Blocking } from '#kernel';
import type { Sound } from './Sound';

export interface SoundListener {
  /** `event` is the sound's new state. */
  soundStateChanged(sound: Sound, event: number): Blocking<void>;
}
