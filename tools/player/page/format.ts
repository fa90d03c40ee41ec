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
