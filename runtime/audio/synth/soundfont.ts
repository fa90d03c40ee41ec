// General MIDI on a user's SoundFont. Import this file only when there is one: it loads a large library.
import { type BasicSoundBank, SoundBankLoader, SpessaLog, SpessaSynthProcessor } from 'spessasynth_core';
import { BANK, CONTROL, CONTROL_CHANGE, NOTE_ON, isVibratorVoice } from '../midi-messages';
import { SoundError } from '../sound-error';
import type { Modulation, Stereo, Synthesiser, SynthesiserFactory } from '../types';

const { log2, min, round } = Math;

export const MAX_SOUNDFONT_BYTES = 512 * 1024 * 1024;
/** The library moves its envelopes once a call, so it is always asked for this many samples. */
const BLOCK = 128;
const MAX_NOTES = 64;

class SoundFontSynthesiser implements Synthesiser {
  readonly #processor: SpessaSynthProcessor;
  readonly #block: Stereo = [new Float32Array(BLOCK), new Float32Array(BLOCK)];
  readonly #voices = Array.from({ length: 16 }, () => ({ bank: 0, bankFine: 0, program: 0 }));
  #taken = BLOCK;
  #isSounding = false;
  #applied: Pick<Modulation, 'pitch' | 'channels'> = { pitch: 1 };

  constructor(
    bank: BasicSoundBank,
    sampleRate: number,
    private readonly modulation: Modulation,
  ) {
    this.#processor = new SpessaSynthProcessor(sampleRate, { effectsEnabled: false, eventsEnabled: false });
    this.#processor.setSystemParameter('voiceCap', MAX_NOTES);
    this.#processor.soundBankManager.addSoundBank(bank, 'user');
  }

  send(status: number, data1: number, data2: number): void {
    const [type, channel] = [status & 0xf0, status & 15];
    const voice = this.#voices[channel];
    if (status >= 0xf0 || (type === NOTE_ON && isVibratorVoice(voice.bank, voice.bankFine, voice.program)))
      return;
    if (type === 0xc0) voice.program = data1;
    if (type === CONTROL_CHANGE && data1 === CONTROL.bankFine) voice.bankFine = data2;
    if (type === CONTROL_CHANGE && data1 === CONTROL.bank) {
      voice.bank = data2;
      if (data2 === BANK.rhythm || data2 === BANK.melody)
        return this.#processor.midiChannels[channel].setDrums(data2 === BANK.rhythm);
    }
    this.#applyModulation();
    this.#processor.processMessage([status, data1, data2]);
  }

  releaseAll(): void {
    for (let channel = 0; channel < 16; channel++) {
      for (const control of [CONTROL.reset, CONTROL.notesOff])
        this.send(CONTROL_CHANGE | channel, control, 0);
    }
  }

  mixInto(output: Stereo, start: number, end: number): boolean {
    for (let at = start; at < end;) {
      if (this.#taken === BLOCK) this.#renderBlock();
      const count = min(end - at, BLOCK - this.#taken);
      output.forEach((samples, side) => {
        for (let i = 0; i < count; i++) samples[at + i] += this.#block[side][this.#taken + i];
      });
      at += count;
      this.#taken += count;
    }
    return this.#isSounding;
  }

  #renderBlock(): void {
    this.#applyModulation();
    const [left, right] = this.#block;
    this.#processor.process(left.fill(0), right.fill(0), 0, BLOCK);
    this.#isSounding = this.#processor.voiceCount > 0;
    this.#taken = 0;
  }

  #applyModulation(): void {
    const { pitch, channels } = this.modulation;
    if (pitch === this.#applied.pitch && channels === this.#applied.channels) return;
    this.#applied = { pitch, channels };
    this.#processor.setSystemParameter('fineTune', round(1200 * log2(pitch)));
    this.#processor.midiChannels.forEach((channel, index) => {
      channel.setSystemParameter('gain', channels?.[index].gain ?? 1);
      channel.setSystemParameter('pan', channels?.[index].pan ?? 0);
    });
  }
}

/** Reads an SF2, SF3 or DLS file, and gives what a `Mixer` needs to play songs on it. */
export async function loadSoundFont(file: Uint8Array): Promise<SynthesiserFactory> {
  SpessaLog.setLogLevel(false, false, false);
  let bank: BasicSoundBank;
  try {
    bank = SoundBankLoader.fromArrayBuffer(new Uint8Array(file).buffer);
  } catch {
    throw new SoundError('it is damaged, or is not an SF2, SF3 or DLS file');
  }
  if (bank.presets.length === 0) throw new SoundError('it has no instruments');
  // The decoder of compressed samples is ready once any processor is.
  await new SpessaSynthProcessor(8000).processorInitialized;
  return (sampleRate, modulation) => new SoundFontSynthesiser(bank, sampleRate, modulation);
}
