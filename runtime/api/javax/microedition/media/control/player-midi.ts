import { handedOut } from '#api/handed-out';
import { checkRange } from '#api/java/lang/checks';
import { IllegalArgumentException, IllegalStateException } from '#api/java/lang/exceptions';
import {
  CONTROL,
  CONTROL_CHANGE,
  DEFAULT_CHANNEL_VOLUME,
  PROGRAM_CHANGE,
  dataBytesOf,
} from '#audio/midi-messages';
import { charge } from '#kernel';
import { within } from '../arguments';
import { MediaException } from '../exceptions';
import { Player } from '../Player';
import type { MIDIControl } from './interfaces';
import type { ControlledPlayer } from './player-controls';

const SYSTEM_EXCLUSIVE = 0xf0;
const END_OF_EXCLUSIVE = 0xf7;
const CYCLES_A_MESSAGE = 50;

export class PlayerMidi implements MIDIControl {
  static readonly interfaces = ['javax/microedition/media/control/MIDIControl'];
  readonly #player: ControlledPlayer;
  readonly #volumes = new Uint8Array(16).fill(DEFAULT_CHANNEL_VOLUME);

  constructor(player: ControlledPlayer) {
    this.#player = player;
  }

  shortMidiEvent(type: number, data1: number, data2: number): void {
    this.#checkPrefetched();
    const status = within(type, 0x80, 0xff, 'type');
    if (status === SYSTEM_EXCLUSIVE || status === END_OF_EXCLUSIVE) {
      throw new IllegalArgumentException('System exclusive messages are long events');
    }
    this.#send(status, within(data1, 0, 127, 'data byte'), within(data2, 0, 127, 'data byte'));
  }

  longMidiEvent(data: Int8Array, offset: number, length: number): number {
    this.#checkPrefetched();
    if (!data) throw new IllegalArgumentException('No data');
    const [start, count] = [offset | 0, length | 0];
    checkRange(data, start, count, IllegalArgumentException);
    charge(count);
    let status = SYSTEM_EXCLUSIVE;
    let values: number[] = [];
    for (const byte of new Uint8Array(data.slice(start, start + count))) {
      if (byte > 127) [status, values] = [byte, []];
      else if (status < SYSTEM_EXCLUSIVE && values.push(byte) === dataBytesOf(status)) {
        this.#send(status, values[0], values[1] ?? 0);
        values = [];
      }
    }
    return count;
  }

  setProgram(channel: number, bank: number, program: number): void {
    this.#checkPrefetched();
    const index = within(channel, 0, 15, 'channel');
    const number = within(program, 0, 127, 'program');
    if (within(bank, -1, 16383, 'bank') >= 0) {
      this.#send(CONTROL_CHANGE | index, CONTROL.bank, (bank >> 7) & 127);
      this.#send(CONTROL_CHANGE | index, CONTROL.bankFine, bank & 127);
    }
    this.#send(PROGRAM_CHANGE | index, number, 0);
  }

  getChannelVolume(channel: number): number {
    this.#checkPrefetched();
    return this.#volumes[within(channel, 0, 15, 'channel')];
  }

  setChannelVolume(channel: number, volume: number): void {
    this.shortMidiEvent(CONTROL_CHANGE | within(channel, 0, 15, 'channel'), CONTROL.volume, volume);
  }

  isBankQuerySupported(): boolean {
    return false;
  }

  getBankList(): never {
    return this.#refuseQuery();
  }

  getKeyName(): never {
    return this.#refuseQuery();
  }

  getProgram(): never {
    return this.#refuseQuery();
  }

  getProgramList(): never {
    return this.#refuseQuery();
  }

  getProgramName(): never {
    return this.#refuseQuery();
  }

  #refuseQuery(): never {
    this.#checkPrefetched();
    throw new MediaException('Banks cannot be queried');
  }

  #checkPrefetched(): void {
    if (this.#player.state() < Player.PREFETCHED)
      throw new IllegalStateException('The player is not prefetched');
  }

  #send(status: number, data1: number, data2: number): void {
    charge(CYCLES_A_MESSAGE);
    if ((status & 0xf0) === CONTROL_CHANGE && data1 === CONTROL.volume) this.#volumes[status & 15] = data2;
    this.#player.playback.sendMidi(status, data1, data2);
  }
}

handedOut(PlayerMidi);
