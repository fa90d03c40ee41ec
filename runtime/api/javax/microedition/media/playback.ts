import { passesOf, repeatFromOf } from '#audio/looping';
import { type Clip, type Phone, charge } from '#kernel';
import type { WakeUp } from '#kernel/queue';
import { Speaker } from './speaker';

const { max, min } = Math;

export const NO_SOUND: Clip = { format: 'tones', tones: [], duration: 0 };

/** What a start or a stop costs. */
const COMMAND_CYCLES = 100;

/** Why a playback stopped by itself, or that it began another pass. */
export type Milestone = 'ended' | 'looped' | 'stopTime';

/** A clip on the phone's clock: every sound API is a face of this. Times are in milliseconds of the clip. */
export class Playback {
  onMilestone: (milestone: Milestone) => void = () => {};
  readonly speaker: Speaker;
  readonly #phone: Phone;
  readonly #voice: number;
  #clip: Clip;
  /** The position at the phone time `#since`. */
  #position = 0;
  #since = 0;
  #loopCount = 1;
  #loopsLeft = 1;
  #gain = 1;
  #rate = 1;
  #stopTime = Infinity;
  /** The next milestone. It exists exactly while the clip plays. */
  #wakeUp: WakeUp | null = null;

  constructor(phone: Phone, clip: Clip = NO_SOUND) {
    this.#phone = phone;
    this.#clip = clip;
    this.speaker = phone.service(Speaker);
    this.#voice = this.speaker.newVoice();
  }

  get playing(): boolean {
    return this.#wakeUp !== null;
  }

  get duration(): number {
    return this.#clip.duration;
  }

  get position(): number {
    if (!this.playing) return this.#position;
    return min(this.duration, this.#position + max(0, this.#phone.now - this.#since) * this.#rate);
  }

  get rate(): number {
    return this.#rate;
  }

  get stopTime(): number {
    return this.#stopTime;
  }

  /** Stops, closes the clip, and takes another. */
  load(clip: Clip): void {
    this.stop();
    this.speaker.close(this.#clip);
    this.#clip = clip;
    this.#position = 0;
  }

  /** The number of passes from the next start on. It may be infinite. */
  setLoops(count: number): void {
    this.#loopCount = this.#loopsLeft = count;
  }

  /** Goes on from where it stopped, or from the beginning if that was the end. */
  start(): void {
    if (this.playing) return;
    if (this.#position >= this.duration) this.#position = 0;
    this.#run();
  }

  /** Plays from the beginning, whether or not it was playing. */
  restart(loops: number): void {
    this.setLoops(loops);
    this.#position = 0;
    this.#run();
  }

  stop(): void {
    if (!this.playing) return;
    charge(COMMAND_CYCLES);
    this.#rest(this.position);
    this.speaker.send(this.#voice, { kind: 'stop' });
  }

  seek(position: number): void {
    this.#position = max(0, min(this.duration, position));
    if (this.playing) this.#run();
  }

  setRate(rate: number): void {
    const { position } = this;
    this.#rate = rate;
    this.seek(position);
  }

  setStopTime(time: number): void {
    this.#stopTime = time;
    if (this.playing) this.#awaitMilestone();
  }

  /** From 0 to 1. */
  setGain(gain: number): void {
    this.#gain = gain;
    this.speaker.send(this.#voice, { kind: 'gain', gain });
  }

  sendMidi(status: number, data1: number, data2: number): void {
    this.speaker.send(this.#voice, { kind: 'midi', status, data1, data2, gain: this.#gain });
  }

  /** Stops, with the notes of live MIDI messages too. */
  silence(): void {
    if (this.playing) this.stop();
    else this.speaker.send(this.#voice, { kind: 'stop' });
  }

  /** The host loops the clip itself, so that a busy phone leaves no gap between passes. */
  announce(): void {
    const passes = passesOf(this.#clip, this.#loopsLeft);
    this.speaker.send(this.#voice, {
      kind: 'play',
      clip: this.#clip,
      from: this.position,
      loops: passes === Infinity ? -1 : passes,
      rate: this.#rate,
      gain: this.#gain,
    });
  }

  #run(): void {
    charge(COMMAND_CYCLES);
    this.#since = this.#phone.now;
    this.#awaitMilestone();
    this.speaker.playing.add(this);
    this.announce();
  }

  #rest(position: number): void {
    this.#position = position;
    this.#wakeUp?.cancel();
    this.#wakeUp = null;
    this.speaker.playing.delete(this);
  }

  #awaitMilestone(): void {
    const stops = this.#stopTime <= this.duration;
    const due = this.#since + ((stops ? this.#stopTime : this.duration) - this.#position) / this.#rate;
    this.#wakeUp?.cancel();
    this.#wakeUp = this.#phone.after(max(0, due - this.#phone.now), () => {
      this.onMilestone(stops ? this.#reachStopTime() : this.#reachEnd(due));
    });
  }

  #reachStopTime(): Milestone {
    this.#stopTime = Infinity;
    this.stop();
    return 'stopTime';
  }

  #reachEnd(time: number): Milestone {
    if (passesOf(this.#clip, this.#loopsLeft) <= 1) {
      this.#rest(this.duration);
      this.#loopsLeft = this.#loopCount;
      return 'ended';
    }
    this.#loopsLeft--;
    this.#position = repeatFromOf(this.#clip) ?? 0;
    this.#since = time;
    this.#awaitMilestone();
    return 'looped';
  }
}
