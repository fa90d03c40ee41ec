import { passesOf, repeatFromOf } from '#audio/looping';
import { SoundError } from '#audio/sound-error';
import { type Clip, type Phone, type TempoChange, type VoiceSettings, charge, currentPhone } from '#kernel';
import type { WakeUp } from '#kernel/queue';
import { Speaker } from './speaker';

const { max, min } = Math;

export const NO_SOUND: Clip = { format: 'tones', tones: [], duration: 0 };

/** For an API that has no exception for bad data. */
export function openOrSilence(bytes: Int8Array): Clip {
  try {
    return currentPhone().service(Speaker).open(bytes);
  } catch (error) {
    if (error instanceof SoundError) return NO_SOUND;
    throw error;
  }
}

/** What a start or a stop costs. */
const COMMAND_CYCLES = 100;

const DEFAULT_BEATS_PER_MINUTE = 120;

/** Why a playback stopped by itself, or that it began another pass. */
export type Milestone = 'ended' | 'looped' | 'stopTime';

/** A clip on the phone's clock: every sound API is built on this. Times are in milliseconds of the clip. */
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
  #rate = 1;
  #settings: Omit<VoiceSettings, 'rate'> = { gain: 1 };
  /** What `setTempo` makes of the song's own tempo, until the song sets another. */
  #tempoChange: { readonly factor: number; readonly until: number } | null = null;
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

  get clip(): Clip {
    return this.#clip;
  }

  get duration(): number {
    return this.#clip.duration;
  }

  get position(): number {
    if (!this.playing) return this.#position;
    return min(this.duration, this.#position + max(0, this.#phone.now - this.#since) * this.#speed);
  }

  get rate(): number {
    return this.#rate;
  }

  /** In beats a minute, without the rate. */
  get tempo(): number {
    const { position } = this;
    const own = this.#tempos.findLast(({ time }) => time <= position)?.beatsPerMinute;
    return (own ?? DEFAULT_BEATS_PER_MINUTE) * (this.#tempoChange?.factor ?? 1);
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
    this.#tempoChange = null;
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
    this.#changeSpeed(() => (this.#rate = rate));
  }

  setTempo(beatsPerMinute: number): void {
    const position = this.position < this.duration || this.playing ? this.position : 0;
    const own = this.#tempos.findLast(({ time }) => time <= position)?.beatsPerMinute;
    const until = this.#tempos.find(({ time }) => time > position)?.time ?? Infinity;
    this.#changeSpeed(
      () => (this.#tempoChange = { factor: beatsPerMinute / (own ?? DEFAULT_BEATS_PER_MINUTE), until }),
    );
    this.#position = position;
  }

  setStopTime(time: number): void {
    this.#stopTime = time;
    if (this.playing) this.#awaitMilestone();
  }

  /** Changes how it sounds. With no changes, it tells the host again, because the speaker's routing has changed. */
  adjust(changes: Partial<Omit<VoiceSettings, 'rate'>> = {}): void {
    this.#settings = { ...this.#settings, ...changes };
    this.speaker.send(this.#voice, { kind: 'adjust', ...this.#voiceSettings });
  }

  sendMidi(status: number, data1: number, data2: number): void {
    this.speaker.send(this.#voice, { kind: 'midi', status, data1, data2, ...this.#voiceSettings });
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
      ...this.#voiceSettings,
    });
  }

  get #tempos(): readonly TempoChange[] {
    return ('data' in this.#clip && this.#clip.tempos) || [];
  }

  get #speed(): number {
    return this.#rate * (this.#tempoChange?.factor ?? 1);
  }

  get #voiceSettings(): VoiceSettings {
    return this.speaker.route(this, { ...this.#settings, rate: this.#speed });
  }

  /** The notes that sound go on sounding. */
  #changeSpeed(change: () => void): void {
    this.#position = this.position;
    this.#since = this.#phone.now;
    change();
    this.adjust();
    if (this.playing) this.#awaitMilestone();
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
    const tempoEnd = this.#tempoChange?.until ?? Infinity;
    const next = min(this.duration, this.#stopTime, tempoEnd);
    const due = this.#since + (next - this.#position) / this.#speed;
    this.#wakeUp?.cancel();
    this.#wakeUp = this.#phone.after(max(0, due - this.#phone.now), () => {
      if (next === tempoEnd) this.#changeSpeed(() => (this.#tempoChange = null));
      else this.onMilestone(next === this.#stopTime ? this.#reachStopTime() : this.#reachEnd(due));
    });
  }

  #reachStopTime(): Milestone {
    this.#stopTime = Infinity;
    this.stop();
    return 'stopTime';
  }

  #reachEnd(time: number): Milestone {
    // The next pass meets the song's first tempo event again.
    if (this.#tempoChange !== null && this.#tempos.length > 0) {
      this.#tempoChange = null;
      this.adjust();
    }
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
