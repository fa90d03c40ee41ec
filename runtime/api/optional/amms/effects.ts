import { handedOut } from '#api/handed-out';
import { IllegalArgumentException } from '#api/java/lang/exceptions';
import { within } from '#api/javax/microedition/media/arguments';
import { MediaException } from '#api/javax/microedition/media/exceptions';
import { clamp } from '#api/ui/box';
import { gainOfDecibels } from '#audio/maths';
import type { SoundEffect } from '#kernel/sound';
import { controlInterfaces } from './names';

const { min, round } = Math;

export const MIN_INT = -0x80000000;
export const MAX_INT = 0x7fffffff;
/** Anything quieter is silence. */
const LEAST_MILLIBELS = -12_000;

export function gainOfMillibels(level: number): number {
  return level < LEAST_MILLIBELS ? 0 : gainOfDecibels(level / 100);
}

/** What an effect is made of. The first preset is the one that it starts with. */
interface Design {
  readonly presets: Readonly<Record<string, readonly number[]>>;
  sound(values: readonly number[]): SoundEffect;
}

/** Null while the effect is off. */
export let soundOf: (effect: EffectControl) => SoundEffect | null;
let valuesOf: (effect: EffectControl) => readonly number[];
/** Sets values by their places, and leaves the preset behind. */
let change: (effect: EffectControl, values: Readonly<Record<number, number>>) => void;

/** An effect is off at first. Its settings are a list of numbers, which a preset replaces. */
export abstract class EffectControl {
  static readonly SCOPE_LIVE_ONLY = 1;
  static readonly SCOPE_RECORD_ONLY = 2;
  static readonly SCOPE_LIVE_AND_RECORD = 3;

  readonly #design: Design;
  readonly #changed: () => void;
  #preset: string | null;
  #values: readonly number[];
  #isEnabled = false;
  #isEnforced = false;

  static {
    soundOf = (effect) => (effect.#isEnabled ? effect.#design.sound(effect.#values) : null);
    valuesOf = (effect) => effect.#values;
    change = (effect, values) => {
      effect.#values = effect.#values.map((value, index) => values[index] ?? value);
      effect.#preset = null;
      effect.#changed();
    };
  }

  constructor(design: Design, changed: () => void) {
    this.#design = design;
    this.#changed = changed;
    [[this.#preset, this.#values]] = Object.entries(design.presets);
  }

  isEnabled(): boolean {
    return this.#isEnabled;
  }

  setEnabled(enable: boolean): void {
    this.#isEnabled = Boolean(enable);
    this.#changed();
  }

  /** An effect that is on is always heard, enforced or not. */
  isEnforced(): boolean {
    return this.#isEnforced;
  }

  setEnforced(enforced: boolean): void {
    this.#isEnforced = Boolean(enforced);
  }

  getScope(): number {
    return EffectControl.SCOPE_LIVE_ONLY;
  }

  setScope(scope: number): void {
    if (scope !== EffectControl.SCOPE_LIVE_ONLY) throw new MediaException('Nothing is recorded');
  }

  getPresetNames(): string[] {
    return Object.keys(this.#design.presets);
  }

  /** Null once a setting has been changed by hand. */
  getPreset(): string | null {
    return this.#preset;
  }

  setPreset(preset: string): void {
    if (!Object.hasOwn(this.#design.presets, preset))
      throw new IllegalArgumentException(`No preset ${preset}`);
    this.#values = this.#design.presets[preset];
    this.#preset = preset;
    this.#changed();
  }
}

const BAND_HERTZ = [60, 230, 910, 3600, 14_000];
const MAX_BAND_LEVEL = 1200;
const BASS_BANDS = [0, 1];
const TREBLE_BANDS = [3, 4];

const EQUALIZER: Design = {
  presets: {
    flat: [0, 0, 0, 0, 0],
    bass: [800, 500, 0, 0, 0],
    classical: [500, 300, -200, 400, 400],
    jazz: [400, 200, -200, 200, 500],
    pop: [-100, 200, 500, 100, -200],
    rock: [500, 300, -100, 300, 500],
  },
  sound: (levels) => ({
    kind: 'equalizer',
    bands: BAND_HERTZ.map((frequency, band) => ({ frequency, decibels: levels[band] / 100 })),
  }),
};

const checkBand = (band: number): number => within(band, 0, BAND_HERTZ.length - 1, 'band');

/** Levels are in millibels, and frequencies in millihertz. Bass and treble go from 0 to 100, and are flat at 50. */
export class EqualizerControl extends EffectControl {
  static readonly interfaces = controlInterfaces('audioeffect/EqualizerControl');
  static readonly UNDEFINED = -1004;

  constructor(changed: () => void) {
    super(EQUALIZER, changed);
  }

  getNumberOfBands(): number {
    return BAND_HERTZ.length;
  }

  getCenterFreq(band: number): number {
    return BAND_HERTZ[checkBand(band)] * 1000;
  }

  /** A band reaches an octave to each side of its centre. -1 if none has the frequency. */
  getBand(frequency: number): number {
    return BAND_HERTZ.findIndex((centre) => frequency >= centre * 480 && frequency <= centre * 2000);
  }

  getMinBandLevel(): number {
    return -MAX_BAND_LEVEL;
  }

  getMaxBandLevel(): number {
    return MAX_BAND_LEVEL;
  }

  getBandLevel(band: number): number {
    return valuesOf(this)[checkBand(band)];
  }

  setBandLevel(level: number, band: number): void {
    change(this, { [checkBand(band)]: within(level, -MAX_BAND_LEVEL, MAX_BAND_LEVEL, 'level') });
  }

  getBass(): number {
    return this.#tone(BASS_BANDS);
  }

  setBass(level: number): number {
    return this.#setTone(BASS_BANDS, level);
  }

  getTreble(): number {
    return this.#tone(TREBLE_BANDS);
  }

  setTreble(level: number): number {
    return this.#setTone(TREBLE_BANDS, level);
  }

  #tone(bands: number[]): number {
    const [first, second] = bands.map((band) => valuesOf(this)[band]);
    return first === second ? round(50 + (50 * first) / MAX_BAND_LEVEL) : EqualizerControl.UNDEFINED;
  }

  #setTone(bands: number[], tone: number): number {
    const level = ((within(tone, 0, 100, 'level') - 50) * MAX_BAND_LEVEL) / 50;
    change(this, Object.fromEntries(bands.map((band) => [band, level])));
    return this.#tone(bands);
  }
}

const [DELAY, DEPTH, RATE, WET] = [0, 1, 2, 3];
const MAX_DELAY = 40_000;
const MAX_RATE = 10_000;

const CHORUS: Design = {
  presets: { chorus: [20_000, 25, 200, 50], flanger: [3000, 80, 250, 50] },
  sound: ([delay, depth, rate, wet]) => ({
    kind: 'chorus',
    delay: delay / 1000,
    depth: depth / 100,
    frequency: rate / 1000,
    wet: wet / 100,
  }),
};

/** The delay is in microseconds, the rate in millihertz, and the depth and the wet level in percent. */
export class ChorusControl extends EffectControl {
  static readonly interfaces = controlInterfaces('audioeffect/ChorusControl');

  constructor(changed: () => void) {
    super(CHORUS, changed);
  }

  getMaxAverageDelay(): number {
    return MAX_DELAY;
  }

  getAverageDelay(): number {
    return valuesOf(this)[DELAY];
  }

  setAverageDelay(delay: number): void {
    change(this, { [DELAY]: within(delay, 0, MAX_DELAY, 'delay') });
  }

  getMaxModulationDepth(): number {
    return 100;
  }

  getModulationDepth(): number {
    return valuesOf(this)[DEPTH];
  }

  setModulationDepth(percentage: number): void {
    change(this, { [DEPTH]: within(percentage, 0, 100, 'depth') });
  }

  getMinModulationRate(): number {
    return 0;
  }

  getMaxModulationRate(): number {
    return MAX_RATE;
  }

  getModulationRate(): number {
    return valuesOf(this)[RATE];
  }

  setModulationRate(rate: number): void {
    change(this, { [RATE]: within(rate, 0, MAX_RATE, 'rate') });
  }

  getWetLevel(): number {
    return valuesOf(this)[WET];
  }

  setWetLevel(level: number): number {
    change(this, { [WET]: within(level, 0, 100, 'level') });
    return level | 0;
  }
}

const [TIME, LEVEL] = [0, 1];
const MAX_REVERB_MS = 20_000;

/** The times are those of the rooms of the I3DL2 guidelines, on which the Javadoc bases its presets. */
const REVERB: Design = {
  presets: {
    smallroom: [1100, -1000],
    alley: [1490, -1100],
    arena: [7240, -1000],
    auditorium: [4320, -1000],
    bathroom: [1490, -400],
    cave: [2910, -800],
    hallway: [1490, -900],
    hangar: [10_050, -900],
    livingroom: [500, -1800],
    mountains: [1490, -2000],
    room: [400, -1000],
    underwater: [1490, -300],
    mediumroom: [1300, -1000],
    largeroom: [1500, -1000],
    mediumhall: [1800, -1000],
    largehall: [1800, -900],
    plate: [1300, -700],
  },
  sound: ([time, level]) => ({
    kind: 'reverb',
    time: clamp(time, 1, MAX_REVERB_MS),
    gain: gainOfMillibels(level),
  }),
};

/** The level is in millibels, and the time in milliseconds. */
export class ReverbControl extends EffectControl {
  static readonly interfaces = controlInterfaces('audioeffect/ReverbControl');

  constructor(changed: () => void) {
    super(REVERB, changed);
  }

  getReverbLevel(): number {
    return valuesOf(this)[LEVEL];
  }

  setReverbLevel(level: number): number {
    change(this, { [LEVEL]: within(level, MIN_INT, 0, 'level') });
    return level | 0;
  }

  getReverbTime(): number {
    return valuesOf(this)[TIME];
  }

  setReverbTime(time: number): void {
    change(this, { [TIME]: min(MAX_REVERB_MS, within(time, 0, MAX_INT, 'time')) });
  }
}

/** Makes the stereo image wider. */
export class AudioVirtualizerControl extends EffectControl {
  static readonly interfaces = controlInterfaces('audioeffect/AudioVirtualizerControl');

  constructor(changed: () => void) {
    super({ presets: { stereowidening: [] }, sound: () => ({ kind: 'widener' }) }, changed);
  }
}

handedOut(EqualizerControl, ChorusControl, ReverbControl, AudioVirtualizerControl);
