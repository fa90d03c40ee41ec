import { signal } from '@preact/signals';
import { messageOf } from '#tools/rpc/peer';

const INFO_MS = 4000;
const OFFER_MS = 12_000;
const MAX_NOTICES = 3;

export interface Action {
  readonly label: string;
  readonly run: () => unknown;
}

export interface Notice {
  readonly text: string;
  readonly tone: 'info' | 'error';
  readonly action?: Action;
}

export const notices = signal<readonly Notice[]>([]);
/** A long job that is under way. */
export const task = signal<{ label: string; done: number; total: number } | null>(null);

export function dismiss(notice: Notice): void {
  notices.value = notices.value.filter((other) => other !== notice);
}

/** Errors stay until they are dismissed. */
export function show(notice: Notice): void {
  notices.value = [...notices.value.filter(({ text }) => text !== notice.text), notice].slice(-MAX_NOTICES);
  if (notice.tone === 'info') setTimeout(dismiss, notice.action ? OFFER_MS : INFO_MS, notice);
}

export function showInfo(text: string): void {
  show({ text, tone: 'info' });
}

export function showError(error: unknown): void {
  // A call to a worker that was since shut down ends this way, and nobody waits for it any more.
  if ((error as Error | null)?.name !== 'AbortError') show({ text: messageOf(error), tone: 'error' });
}

/** Runs what the user asked for, and tells them if it fails. */
export function attempt(task: () => unknown): void {
  new Promise((resolve) => resolve(task())).catch(showError);
}
