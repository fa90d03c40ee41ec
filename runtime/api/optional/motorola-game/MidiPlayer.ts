import { IOException } from '#api/java/io/exceptions';
import { IllegalStateException } from '#api/java/lang/exceptions';
import { within } from '#api/javax/microedition/media/arguments';
import { Playback } from '#api/javax/microedition/media/playback';
import { readResource } from '#api/javax/microedition/media/sources';
import { readSound } from '#api/javax/microedition/media/speaker';
import { BANK, CONTROL, CONTROL_CHANGE, NOTE_OFF, NOTE_ON, PROGRAM_CHANGE } from '#audio/midi-messages';
import { type Phone, currentPhone } from '#kernel';

/** The Javadoc gives an effect no length. */
const EFFECT_MS = 300;
/** The instruments after General MIDI's 128 are its drums, from this key on. */
const FIRST_DRUM = 35;

class MidiVoices {
  readonly song: Playback;
  readonly effects: Playback;

  constructor(phone: Phone) {
    this.song = new Playback(phone);
    this.effects = new Playback(phone);
  }
}

/** Plays one MIDI file of the JAR, and single notes over it. */
export class MidiPlayer {
  static readonly PLAY_CONTINUOUS = 0;
  static readonly PLAY_ONCE = 1;

  private constructor() {}

  static play(filename: string, mode: number): void {
    const loops = within(mode, MidiPlayer.PLAY_CONTINUOUS, MidiPlayer.PLAY_ONCE, 'mode') || Infinity;
    const { song } = currentPhone().service(MidiVoices);
    song.load(readSound(() => song.speaker.open(readResource(filename)), IOException));
    song.restart(loops);
  }

  static stop(): void {
    currentPhone().service(MidiVoices).song.stop();
  }

  static playEffect(
    note: number,
    keyPressure: number,
    channelVolume: number,
    instrument: number,
    channel: number,
  ): void {
    const phone = currentPhone();
    const { song, effects } = phone.service(MidiVoices);
    for (const value of [note, keyPressure, channelVolume]) within(value, 0, 127, 'value');
    const isDrum = within(instrument, 0, 176, 'instrument') > 127;
    const index = within(channel, 0, 15, 'channel');
    if (!song.playing) throw new IllegalStateException('No MIDI file is playing');
    const key = isDrum ? FIRST_DRUM + (instrument & 127) : note | 0;
    effects.sendMidi(CONTROL_CHANGE | index, CONTROL.bank, isDrum ? BANK.rhythm : BANK.melody);
    effects.sendMidi(CONTROL_CHANGE | index, CONTROL.volume, channelVolume | 0);
    effects.sendMidi(PROGRAM_CHANGE | index, isDrum ? 0 : instrument | 0, 0);
    effects.sendMidi(NOTE_ON | index, key, keyPressure | 0);
    phone.after(EFFECT_MS, () => effects.sendMidi(NOTE_OFF | index, key, 0));
  }
}
