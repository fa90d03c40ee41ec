import { decayFactor, frequencyOf } from '../maths';
import type { Stereo } from '../types';
import type { Instrument } from './instruments';
import { type ChannelState, INAUDIBLE, type Note } from './note';
import { SINE_SHIFT, TURN, sineTable } from './sine-table';

const { PI, max, min, sqrt } = Math;

const RADIAN = TURN / (2 * PI);
const LOWEST_HZ = 20;
const VIBRATO_HZ = 5.5;
/** The change of frequency at full vibrato. */
const VIBRATO_DEPTH = 0.015;
/** High notes lose brightness so that their sidebands stay below about this frequency, and do not alias. */
const HIGHEST_SIDEBAND_HZ = 4500;

/** A note of a melodic instrument. */
export class FmNote implements Note {
  level = 0;
  #attacking = true;
  #target: number;
  #decay: number;
  #depth: number;
  readonly #finalDepth: number;
  readonly #depthDecay: number;
  readonly #feedback: number;
  readonly #advance: number;
  readonly #gain: number;
  /** The phases of the carrier, the second carrier, the modulator and the vibrato. */
  readonly #phases = new Int32Array(4);
  /** The modulator's last two outputs. Their mean keeps the feedback from ringing. */
  #last = 0;
  #older = 0;
  /** Modulation puts a sideband at 0 Hz, which would only use up headroom. */
  #offset = 0;

  constructor(
    private readonly instrument: Instrument,
    key: number,
    velocity: number,
    private readonly sampleRate: number,
  ) {
    const frequency = frequencyOf(key);
    const [start, end, halfLife] = instrument.brightness;
    const headroom = min(
      1,
      HIGHEST_SIDEBAND_HZ / (frequency * (2 + instrument.ratio * (1 + max(start, end)))),
    );
    const brightness = RADIAN * headroom * (0.65 + 0.35 * velocity);
    this.#depth = start * brightness;
    this.#finalDepth = end * brightness;
    this.#depthDecay = decayFactor(halfLife, sampleRate);
    this.#feedback = (instrument.feedback * headroom * RADIAN) / 2;
    this.#advance = (frequency / sampleRate) * TURN;
    this.#target = instrument.sustain;
    // Low strings ring for longer than high ones.
    this.#decay = decayFactor(instrument.decay * sqrt(sqrt(262 / frequency)), sampleRate);
    const audible = frequency * max(1, instrument.second[0]) < sampleRate / 2;
    this.#gain = audible ? (instrument.gain * velocity * velocity) / (1 + instrument.second[1] / 2) : 0;
  }

  release(): void {
    this.#attacking = false;
    this.#target = 0;
    this.#decay = decayFactor(this.instrument.release, this.sampleRate);
  }

  mixInto([left, right]: Stereo, start: number, end: number, channel: ChannelState): boolean {
    const sines = sineTable();
    const {
      ratio,
      attack,
      second: [secondRatio, secondLevel],
    } = this.instrument;
    const [leftGain, rightGain] = channel.gains.map((gain) => gain * this.#gain);
    const rise = 1 / (attack * this.sampleRate);
    const baseAdvance = this.#advance * channel.pitch;
    const vibrato = baseAdvance * VIBRATO_DEPTH * max(this.instrument.vibrato, channel.vibrato);
    const vibratoAdvance = ((VIBRATO_HZ / this.sampleRate) * TURN) | 0;
    const [target, decay, finalDepth] = [this.#target, this.#decay, this.#finalDepth];
    const [depthDecay, feedback, phases] = [this.#depthDecay, this.#feedback, this.#phases];
    let carrier = phases[0];
    let second = phases[1];
    let modulator = phases[2];
    let vibratoPhase = phases[3];
    let { level } = this;
    let attacking = this.#attacking;
    let depth = this.#depth;
    let last = this.#last;
    let older = this.#older;
    let offset = this.#offset;
    const offsetRate = (2 * PI * LOWEST_HZ) / this.sampleRate;

    for (let i = start; i < end; i++) {
      if (attacking) attacking = (level += rise) < 1;
      else if ((level = target + (level - target) * decay) < INAUDIBLE) return false;
      depth = finalDepth + (depth - finalDepth) * depthDecay;
      const modulation = sines[(modulator + (((last + older) * feedback) | 0)) >>> SINE_SHIFT];
      older = last;
      last = modulation;
      const bend = (modulation * depth) | 0;
      const wave =
        sines[(carrier + bend) >>> SINE_SHIFT] + secondLevel * sines[(second + bend) >>> SINE_SHIFT];
      offset += (wave - offset) * offsetRate;
      left[i] += (wave - offset) * level * leftGain;
      right[i] += (wave - offset) * level * rightGain;
      const advance = baseAdvance + vibrato * sines[vibratoPhase >>> SINE_SHIFT];
      carrier = (carrier + (advance | 0)) | 0;
      second = (second + ((advance * secondRatio) | 0)) | 0;
      modulator = (modulator + ((advance * ratio) | 0)) | 0;
      vibratoPhase = (vibratoPhase + vibratoAdvance) | 0;
    }

    phases.set([carrier, second, modulator, vibratoPhase]);
    this.level = level;
    this.#attacking = attacking;
    this.#depth = depth;
    this.#last = last;
    this.#older = older;
    this.#offset = offset;
    return true;
  }
}
