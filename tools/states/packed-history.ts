import type { HistoryEntry } from './state';

/**
 * A history in columns. Hours of play repeat a few inputs, and in this form they are stored, checked and sent
 * to a worker in milliseconds.
 */
export interface PackedHistory {
  /** The distinct entries without their times, as a JSON array. */
  readonly kinds: string;
  /** For each entry, its index in `kinds`, and the phone time since the entry before it. */
  readonly order: Uint32Array;
  readonly gaps: Float64Array;
}

export type EntryKind =
  | Omit<Extract<HistoryEntry, { input: unknown }>, 'time'>
  | { readonly answer: unknown }
  | { readonly hashes: readonly string[] };

function kindOf(entry: HistoryEntry): EntryKind {
  if ('input' in entry) return { phone: entry.phone, input: entry.input };
  return 'hashes' in entry ? { hashes: entry.hashes } : { answer: entry.answer ?? null };
}

export function packHistory(history: readonly HistoryEntry[]): PackedHistory {
  const [order, gaps] = [new Uint32Array(history.length), new Float64Array(history.length)];
  const indices = new Map<string, number>();
  /** The entries of an unpacked history share their inputs, so most need no JSON. There is a map for each phone. */
  const known: Map<unknown, number>[] = [];
  for (let at = 0, last = 0; at < history.length; last = history[at++].time) {
    const entry = history[at];
    let index = 'input' in entry ? known[entry.phone]?.get(entry.input) : undefined;
    if (index === undefined) {
      const text = JSON.stringify(kindOf(entry));
      index = indices.get(text);
      if (index === undefined) {
        indices.set(text, (index = indices.size));
        if ('input' in entry) (known[entry.phone] ??= new Map()).set(entry.input, index);
      }
    }
    order[at] = index;
    gaps[at] = entry.time - last;
  }
  return { kinds: `[${[...indices.keys()].join()}]`, order, gaps };
}

/** `kinds` may be given once they have been checked. */
export function unpackHistory(
  packed: PackedHistory,
  kinds: readonly EntryKind[] = JSON.parse(packed.kinds),
): HistoryEntry[] {
  const { order, gaps } = packed;
  const history: HistoryEntry[] = [];
  for (let at = 0, time = 0; at < order.length; at++) {
    const kind = kinds[order[at]];
    time += gaps[at];
    history.push('input' in kind ? { time, phone: kind.phone, input: kind.input } : { time, ...kind });
  }
  return history;
}
