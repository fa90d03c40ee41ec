import type { Phone, StorageKey } from '#kernel';
import { IOException } from '#api/java/io/exceptions';
import { pushSourceOf } from './protocols';
import { matchesWildcards } from './wildcards';

const FORMAT = 1;
/** Less than a message takes from one handset to another, so that no launch is noticed late. */
const LOOK_AGAIN_MS = 1000;

export interface PushConnection {
  readonly url: string;
  readonly midlet: string;
  readonly filter: string;
}

/** What a suite has registered. An alarm is a midlet's class and a date. */
export interface PushEntries {
  readonly alarms: readonly (readonly [midlet: string, date: number])[];
  readonly connections: readonly PushConnection[];
}

/** At the kernel's `time`, launch `className`. Where that is null, only ask again then. */
export interface Launch {
  readonly time: number;
  readonly className: string | null;
}

function keyOf({ suite: { attributes, signer } }: Phone): StorageKey {
  return ['push', attributes.get('MIDlet-Vendor') ?? '', attributes.get('MIDlet-Name') ?? '', signer ?? ''];
}

/** Throws IOException for a record that is damaged or newer than this program, so that it is never overwritten. */
export function loadEntries(phone: Phone): PushEntries {
  const bytes = phone.host.storage.read(keyOf(phone));
  if (bytes === null) return { alarms: [], connections: [] };
  try {
    const { format, alarms, connections } = JSON.parse(new TextDecoder().decode(bytes));
    if (format === FORMAT) return { alarms: [...alarms], connections: [...connections] };
  } catch {
    // Reported below, like an unknown format.
  }
  throw new IOException("The suite's push registrations are damaged, or were stored by a newer Softkey");
}

export function saveEntries(phone: Phone, entries: PushEntries): void {
  phone.host.storage.write(
    keyOf(phone),
    new TextEncoder().encode(JSON.stringify({ format: FORMAT, ...entries })),
  );
}

/** The comma-separated fields of the attributes PREFIX-1, PREFIX-2 and so on. */
export function numberedAttributes(phone: Phone, prefix: string): string[][] {
  const rows: string[][] = [];
  for (;;) {
    const value = phone.suite.attributes.get(`${prefix}-${rows.length + 1}`);
    if (value === undefined) return rows;
    rows.push(value.split(',').map((field) => field.trim()));
  }
}

/** The suite's alarms, and its connections with those of the descriptor first. */
export function registered(phone: Phone): PushEntries {
  const declared = numberedAttributes(phone, 'MIDlet-Push').map(([url, midlet, filter = '*']) => ({
    url,
    midlet,
    filter,
  }));
  try {
    const { alarms, connections } = loadEntries(phone);
    return { alarms, connections: [...declared, ...connections] };
  } catch {
    return { alarms: [], connections: declared };
  }
}

/** When each unread message that the connection accepts arrives, or arrived. */
export function arrivalsOn(phone: Phone, { url, filter }: PushConnection): number[] {
  const messages = pushSourceOf(phone.profile, url)?.arrivals(phone, url) ?? [];
  return messages.filter(({ from }) => matchesWildcards(filter, from)).map(({ arrivesAt }) => arrivesAt);
}

/**
 * The next launch that an alarm or a message causes on a handset whose midlet has stopped. It changes
 * nothing. What fell due while the midlet still ran launches nothing.
 */
export function nextLaunch(stopped: Phone): Launch | null {
  const { kernel } = stopped;
  const { alarms, connections } = registered(stopped);
  const launches: Launch[] = [
    ...alarms.map(([className, date]) => ({ time: date - kernel.epoch, className })),
    ...connections.flatMap((each) =>
      arrivalsOn(stopped, each).map((time) => ({ time, className: each.midlet })),
    ),
  ].filter(({ time }) => time > stopped.cpu.time);
  if (connections.length > 0 && kernel.phones.length > 0) {
    launches.push({ time: kernel.now + LOOK_AGAIN_MS, className: null });
  }
  return launches.sort((a, b) => a.time - b.time)[0] ?? null;
}
