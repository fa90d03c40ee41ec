import type { Phone } from './phone';
import type { PhoneThread } from './thread';

/** The thread whose job is running. The kernel sets it around each job; static API calls read it. */
export const running: { thread: PhoneThread | null } = { thread: null };

export function currentThread(): PhoneThread {
  if (running.thread === null) throw new Error('The phone API can only be called from a running midlet');
  return running.thread;
}

export function currentPhone(): Phone {
  return currentThread().phone;
}
