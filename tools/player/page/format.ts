import type { MidletError } from '#kernel';

export function reportOf({ message, stack }: MidletError): string {
  return stack.includes(message) ? stack : `${message}\n${stack}`.trimEnd();
}

/** Milliseconds as m:ss. */
export function formatTime(ms: number): string {
  const seconds = Math.floor(ms / 1000);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, '0')}`;
}

export function formatDate(date: number): string {
  return new Date(date).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'short' });
}

const DUMP_WIDTH = 8;

/** Lines of offset, hex and ASCII. */
export function hexDump(data: Uint8Array): string {
  const hex = (value: number, digits: number): string => value.toString(16).padStart(digits, '0');
  let dump = '';
  for (let at = 0; at < data.length; at += DUMP_WIDTH) {
    const row = [...data.subarray(at, at + DUMP_WIDTH)];
    const text = String.fromCharCode(...row).replace(/[^ -~]/g, '·');
    dump += `${hex(at, 4)}  ${row
      .map((byte) => hex(byte, 2))
      .join(' ')
      .padEnd(3 * DUMP_WIDTH)} ${text}\n`;
  }
  return dump;
}
