/** A voice of two operators: a modulator bends the phase of a sine carrier. Times are in seconds. */
export interface Instrument {
  /** The modulator's frequency over the note's. 1 gives every harmonic, 2 the odd ones, a fraction metal. */
  readonly ratio: number;
  /** The depth of modulation in radians: at the start, in the end, and the half-life between them. */
  readonly brightness: readonly [start: number, end: number, halfLife: number];
  /** How far the modulator bends its own phase, in radians. Near 1 it becomes a sawtooth. */
  readonly feedback: number;
  readonly attack: number;
  /** After the attack, the level falls towards `sustain` with the half-life `decay`. */
  readonly decay: number;
  readonly sustain: number;
  /** The half-life after the key is let go. */
  readonly release: number;
  /** A second carrier at this multiple of the frequency: just over 1 for a chorus, 2 for an octave. */
  readonly second: readonly [ratio: number, level: number];
  readonly vibrato: number;
  readonly gain: number;
}

const STRUCK: Instrument = {
  ratio: 1,
  brightness: [2, 0.6, 0.25],
  feedback: 0.3,
  attack: 0.002,
  decay: 0.45,
  sustain: 0,
  release: 0.035,
  second: [1.002, 0.3],
  vibrato: 0,
  gain: 1,
};
const HELD: Instrument = {
  ...STRUCK,
  attack: 0.012,
  decay: 0.2,
  sustain: 0.8,
  release: 0.025,
  second: [1, 0],
  gain: 0.75,
};

const piano = STRUCK;
const electricPiano: Instrument = { ...STRUCK, brightness: [1.6, 0.3, 0.15], feedback: 0, second: [4, 0.08] };
const harpsichord: Instrument = {
  ...STRUCK,
  ratio: 3,
  brightness: [2.2, 1.2, 0.3],
  decay: 0.3,
  second: [2, 0.4],
  gain: 0.8,
};
const bell: Instrument = {
  ...STRUCK,
  ratio: 3.5,
  brightness: [1.6, 0.3, 0.3],
  feedback: 0,
  decay: 0.5,
  release: 0.25,
  gain: 0.8,
};
const chime: Instrument = {
  ...bell,
  ratio: 7,
  brightness: [0.9, 0.1, 0.08],
  decay: 0.3,
  release: 0.15,
  second: [4, 0.15],
};
const mallet: Instrument = {
  ...chime,
  ratio: 4,
  brightness: [1.5, 0, 0.025],
  decay: 0.11,
  release: 0.08,
  second: [1, 0],
  gain: 1.2,
};
const organ: Instrument = {
  ...HELD,
  ratio: 2,
  brightness: [1.1, 0.7, 0.03],
  feedback: 0,
  attack: 0.004,
  sustain: 1,
  second: [2.003, 0.6],
  gain: 0.6,
};
const accordion: Instrument = {
  ...HELD,
  ratio: 2,
  brightness: [1.6, 1.6, 1],
  feedback: 0.6,
  attack: 0.025,
  second: [1.004, 0.6],
};
const guitar: Instrument = { ...STRUCK, brightness: [2.4, 0.7, 0.08], decay: 0.3, second: [2, 0.2] };
const steelGuitar: Instrument = { ...guitar, ratio: 3, brightness: [1.9, 0.5, 0.14] };
const muted: Instrument = { ...guitar, decay: 0.07, brightness: [2, 0.4, 0.03] };
const overdrive: Instrument = {
  ...HELD,
  brightness: [3.4, 2.8, 0.3],
  feedback: 1.1,
  attack: 0.003,
  decay: 0.7,
  sustain: 0.4,
  second: [2.005, 0.4],
};
const bass: Instrument = {
  ...STRUCK,
  brightness: [2.4, 1.1, 0.07],
  decay: 0.5,
  release: 0.02,
  second: [2, 0.25],
  gain: 1.25,
};
const slapBass: Instrument = { ...bass, brightness: [4.2, 1.3, 0.04], feedback: 0.7 };
const synthBass: Instrument = {
  ...bass,
  brightness: [3.2, 1.3, 0.06],
  feedback: 0.9,
  decay: 0.25,
  sustain: 0.45,
  gain: 1.1,
};
const violin: Instrument = {
  ...HELD,
  brightness: [1.4, 1.9, 0.1],
  feedback: 0.9,
  attack: 0.05,
  release: 0.05,
  vibrato: 0.35,
};
const strings: Instrument = {
  ...violin,
  brightness: [1, 1.5, 0.1],
  attack: 0.07,
  release: 0.09,
  second: [1.005, 0.7],
  vibrato: 0.15,
  gain: 0.7,
};
const harp: Instrument = { ...guitar, brightness: [1.4, 0.3, 0.07], release: 0.18 };
const drum: Instrument = {
  ...STRUCK,
  ratio: 1.47,
  brightness: [2.5, 0.2, 0.025],
  decay: 0.14,
  release: 0.14,
  gain: 1.3,
};
const choir: Instrument = { ...strings, ratio: 2, brightness: [0.4, 0.6, 0.2], feedback: 0.2, vibrato: 0.3 };
const hit: Instrument = {
  ...overdrive,
  decay: 0.09,
  sustain: 0,
  release: 0.09,
  second: [0.5, 0.8],
  gain: 1.1,
};
const brass: Instrument = {
  ...HELD,
  brightness: [0.8, 2.7, 0.025],
  feedback: 0.6,
  attack: 0.02,
  vibrato: 0.1,
};
const horn: Instrument = { ...brass, brightness: [0.5, 1.5, 0.04], feedback: 0.4, attack: 0.035, gain: 0.85 };
const brassSection: Instrument = { ...brass, second: [1.004, 0.6], gain: 0.8 };
const saxophone: Instrument = {
  ...brass,
  brightness: [1.6, 2.2, 0.04],
  feedback: 0.9,
  second: [2, 0.35],
  vibrato: 0.25,
};
const oboe: Instrument = { ...HELD, brightness: [1.3, 1.3, 1], attack: 0.02, second: [3, 0.7], vibrato: 0.2 };
const clarinet: Instrument = {
  ...HELD,
  ratio: 2,
  brightness: [0.8, 1.3, 0.04],
  feedback: 0.1,
  attack: 0.025,
};
const flute: Instrument = {
  ...HELD,
  brightness: [1.1, 0.5, 0.04],
  feedback: 0,
  attack: 0.035,
  vibrato: 0.3,
  gain: 0.85,
};
const whistle: Instrument = { ...flute, brightness: [0.2, 0.05, 0.04] };
const square: Instrument = {
  ...HELD,
  ratio: 2,
  brightness: [1.3, 1.1, 0.1],
  feedback: 0.9,
  attack: 0.003,
  vibrato: 0.08,
  gain: 0.7,
};
const saw: Instrument = {
  ...square,
  ratio: 1,
  brightness: [1.9, 1.5, 0.1],
  feedback: 1.1,
  second: [1.004, 0.5],
  gain: 0.8,
};
const pad: Instrument = {
  ...strings,
  brightness: [0.3, 1, 0.3],
  feedback: 0.5,
  attack: 0.2,
  release: 0.16,
  sustain: 1,
  gain: 0.6,
};
const sweep: Instrument = { ...pad, brightness: [0.2, 2.4, 0.6], feedback: 0.9 };
const crystal: Instrument = {
  ...chime,
  ratio: 5,
  brightness: [1.4, 0.4, 0.2],
  decay: 0.5,
  second: [2.004, 0.4],
};
const banjo: Instrument = { ...steelGuitar, brightness: [3, 1, 0.06], decay: 0.14 };
const block: Instrument = { ...mallet, ratio: 2.76, decay: 0.025, release: 0.025 };
/** Feedback this deep makes the modulator chaotic, which sounds as noise. */
const noise: Instrument = { ...pad, ratio: 5.3, brightness: [9, 9, 1], feedback: 12, gain: 0.25 };
const burst: Instrument = { ...noise, attack: 0.002, decay: 0.07, sustain: 0, gain: 0.7 };

/** The 128 programs of General MIDI, in its sixteen families. */
const FAMILIES: readonly (readonly Instrument[])[] = [
  [piano, piano, piano, piano, electricPiano, electricPiano, harpsichord, harpsichord],
  [chime, chime, chime, chime, mallet, mallet, bell, steelGuitar],
  [organ, organ, organ, organ, accordion, accordion, accordion, accordion],
  [guitar, steelGuitar, guitar, steelGuitar, muted, overdrive, overdrive, chime],
  [bass, bass, bass, bass, slapBass, slapBass, synthBass, synthBass],
  [violin, violin, violin, violin, strings, muted, harp, drum],
  [strings, strings, strings, strings, choir, choir, choir, hit],
  [brass, brass, horn, oboe, horn, brassSection, brassSection, brassSection],
  [saxophone, saxophone, saxophone, saxophone, oboe, oboe, oboe, clarinet],
  [flute, flute, flute, flute, flute, flute, whistle, whistle],
  [square, saw, flute, square, overdrive, choir, saw, saw],
  [crystal, pad, saw, choir, pad, sweep, choir, sweep],
  [crystal, pad, crystal, harp, crystal, sweep, pad, sweep],
  [banjo, banjo, banjo, harp, mallet, oboe, violin, oboe],
  [chime, block, bell, block, drum, drum, drum, noise],
  [burst, burst, noise, whistle, square, noise, noise, burst],
];

export function instrumentOf(program: number): Instrument {
  return FAMILIES[program >> 3][program & 7];
}
