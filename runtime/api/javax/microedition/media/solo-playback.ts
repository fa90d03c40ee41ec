import { currentPhone } from '#kernel';
import { Playback, openOrSilence } from './playback';

class NowPlaying {
  playback: Playback | null = null;
}

/** A sound on a handset that plays one at a time, as Samsung's and LG's do. Starting it stops the last. */
export class SoloPlayback extends Playback {
  #isPaused = false;

  constructor() {
    super(currentPhone());
  }

  open(bytes: Int8Array): void {
    this.load(openOrSilence(bytes));
  }

  play(loops: number): void {
    this.#takeSpeaker();
    this.restart(loops);
  }

  end(): void {
    this.#isPaused = false;
    this.stop();
  }

  pause(): void {
    this.#isPaused ||= this.playing;
    this.stop();
  }

  resume(): void {
    if (!this.#isPaused) return;
    this.#takeSpeaker();
    this.start();
  }

  #takeSpeaker(): void {
    const nowPlaying = currentPhone().service(NowPlaying);
    nowPlaying.playback?.stop();
    nowPlaying.playback = this;
    this.#isPaused = false;
  }
}
