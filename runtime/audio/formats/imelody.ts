// iMelody 1.2, the text format of ringing tones in the IrDA's specification.
import { frequencyOf } from '../maths';
import { SoundError } from '../sound-error';
import type { ToneClip } from '../types';
import { latin1 } from './bytes';
import { Tune } from './tune';

const { max, min } = Math;

const MAX_BYTES = 256 * 1024;
const MAX_VOLUME = 15;
const SEMITONES: Record<string, number> = { c: 0, d: 2, e: 4, f: 5, g: 7, a: 9, b: 11 };
const ACCIDENTALS: Record<string, number> = { '#': 1, '&': -1 };
/** A dot, two dots, and two thirds of the length. */
const LENGTH_FACTORS: Record<string, number> = { '.': 1.5, ':': 1.75, ';': 2 / 3 };
/** The share of its time for which a note sounds in the natural, continuous and staccato styles. */
const STYLE_SHARES = [20 / 21, 1, 1 / 2];
/** The A of octave 0 is 55 Hz, so that the A of the default octave, 4, is 880 Hz. */
const LOWEST_C = 24;

const TOKEN =
  /(?:led|vibe|back)o(?:n|ff)|\*(?<octave>\d)|v(?<volume>[+-]|\d+)|(?<open>\()|@(?<times>\d+)(?:v(?<drift>[+-]))?\)|(?<accidental>[#&])?(?<note>[a-gr])(?<length>[0-5])(?<dots>[.:;])?/g;

export function readIMelody(file: Uint8Array): ToneClip {
  if (file.length > MAX_BYTES) throw new SoundError(`The iMelody is over ${MAX_BYTES} bytes`);
  const text = latin1(file);
  const field = (name: string): string | undefined =>
    new RegExp(`^${name}:(.*)`, 'im').exec(text)?.[1].trim() || undefined;
  const number = (name: string, otherwise: number): number =>
    Number(/\d+/.exec(field(name) ?? '')?.[0] ?? otherwise);
  const melody = /^MELODY:([^]*?)(?:^END:|$(?![^]))/im.exec(text)?.[1].replace(/\s/g, '').toLowerCase();
  if (melody === undefined) throw new SoundError('The iMelody has no MELODY');

  const wholeNoteMs = 240_000 / max(25, min(900, number('BEAT', 120)));
  const share = STYLE_SHARES[number('STYLE', 0)] ?? STYLE_SHARES[0];
  const tune = new Tune();
  let volume = min(MAX_VOLUME, number('VOLUME', 7));
  let octave = 4;
  let blockStart = 0;
  let endlessFrom: number | undefined;
  const changeVolume = (change: string): void => {
    volume = max(0, min(MAX_VOLUME, /\d/.test(change) ? Number(change) : volume + Number(`${change}1`)));
  };

  for (const { groups: token = {} } of melody.matchAll(TOKEN)) {
    if (token.octave) octave = Number(token.octave);
    else if (token.volume) changeVolume(token.volume);
    else if (token.open) blockStart = tune.tones.length;
    else if (token.note) {
      const time = (wholeNoteMs / (1 << Number(token.length))) * (LENGTH_FACTORS[token.dots] ?? 1);
      const key = LOWEST_C + 12 * octave + SEMITONES[token.note] + (ACCIDENTALS[token.accidental] ?? 0);
      const sounding = token.note === 'r' ? 0 : time * share;
      if (sounding > 0) tune.add(frequencyOf(key), sounding, volume / MAX_VOLUME);
      if (sounding < time) tune.add(0, time - sounding);
    } else if (token.times && Number(token.times) === 0) {
      endlessFrom = blockStart;
      break;
    } else if (token.times) {
      const block = tune.tones.slice(blockStart);
      for (let pass = 1; pass < Number(token.times) && block.length > 0; pass++) {
        if (token.drift) changeVolume(token.drift);
        for (const tone of block)
          tune.add(tone.frequency, tone.duration, token.drift ? volume / MAX_VOLUME : tone.volume);
      }
      blockStart = tune.tones.length;
    }
  }
  const metadata = { title: field('NAME'), author: field('COMPOSER'), copyright: field('COPYRIGHT') };
  return { ...tune.toClip(endlessFrom), format: 'imelody', metadata };
}
