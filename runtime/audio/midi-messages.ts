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

/** The number of data bytes after a channel message's status. */
export function dataBytesOf(status: number): number {
  return (status & 0xe0) === 0xc0 ? 1 : 2;
}
