export const NOTE_OFF = 0x80;
export const NOTE_ON = 0x90;
export const CONTROL_CHANGE = 0xb0;
export const PROGRAM_CHANGE = 0xc0;
export const PITCH_BEND = 0xe0;

export const CONTROL = {
  bank: 0,
  modulation: 1,
  dataEntry: 6,
  volume: 7,
  pan: 10,
  expression: 11,
  bankFine: 32,
  pedal: 64,
  unregisteredFine: 98,
  unregistered: 99,
  parameterFine: 100,
  parameter: 101,
  soundOff: 120,
  reset: 121,
  notesOff: 123,
} as const;
export const DEFAULT_CHANNEL_VOLUME = 100;
export const PERCUSSION_CHANNEL = 9;
/** The banks of General MIDI 2 that make any channel a drum kit, or an instrument. */
export const BANK = { rhythm: 0x78, melody: 0x79 } as const;

/** Ring tones drive the vibrator with notes on this program of this bank. They make no sound. */
export function isVibratorVoice(bank: number, bankFine: number, program: number): boolean {
  return bank === BANK.melody && bankFine === 6 && program === 124;
}

/** A pan controller's value, from -1 on the left to 1 on the right. */
export function panOf(value: number): number {
  return Math.max(-1, (value - 64) / 63);
}

/** The number of data bytes after a channel message's status. */
export function dataBytesOf(status: number): number {
  return (status & 0xe0) === 0xc0 ? 1 : 2;
}
