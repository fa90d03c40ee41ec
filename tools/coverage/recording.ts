// Each thread that plays a midlet keeps what it has reached in a shared folder, from which the report is made.
import { appendFileSync, readFileSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { deserialize, serialize } from 'node:v8';
import { threadId } from 'node:worker_threads';
import type { Suite } from '#suite/suite';

/** What a report needs of a suite. */
export type CoveredSuite = Pick<Suite, 'name' | 'attributes' | 'files' | 'sourcePaths'>;

/** The places that this thread has reached in one suite. Its sessions share it, so later ones run at full speed. */
class Recording extends Set<string> {
  #saved = 0;

  constructor(
    private readonly stem: string,
    { name, attributes, files, sourcePaths }: Suite,
  ) {
    super();
    const code = new Map([...files].filter(([path]) => /\.(class|js|map)$/.test(path)));
    writeFileSync(
      `${stem}.suite`,
      serialize({ name, attributes, files: code, sourcePaths } satisfies CoveredSuite),
    );
    writeFileSync(`${stem}.places`, '');
  }

  save(): void {
    if (this.size === this.#saved) return;
    appendFileSync(`${this.stem}.places`, `${JSON.stringify([...this].slice(this.#saved))}\n`);
    this.#saved = this.size;
  }
}

const recordings = new Map<string, Recording>();
const THREAD = `${process.pid}-${threadId}-${Date.now()}`;

export function recordingOf(folder: string, suite: Suite): Set<string> {
  const stem = join(folder, `${suite.hash}.${THREAD}`);
  if (!recordings.has(stem)) recordings.set(stem, new Recording(stem, suite));
  return recordings.get(stem)!;
}

/** A test runner may end a process at any moment after a step, so this is called after each. */
export function saveRecordings(): void {
  for (const recording of recordings.values()) recording.save();
}

/** Each suite that was played, with the places that any thread reached in it. */
export function readRecordings(folder: string): { suite: CoveredSuite; reached: Set<string> }[] {
  const byHash = new Map<string, { suite: CoveredSuite; reached: Set<string> }>();
  for (const name of readdirSync(folder)
    .filter((each) => each.endsWith('.places'))
    .sort()) {
    const [hash, thread] = name.split('.');
    if (!byHash.has(hash))
      byHash.set(hash, {
        suite: deserialize(readFileSync(join(folder, `${hash}.${thread}.suite`))),
        reached: new Set(),
      });
    // What follows the last line feed is empty, or the work of a process that was killed.
    for (const line of readFileSync(join(folder, name), 'utf8').split('\n').slice(0, -1))
      for (const place of JSON.parse(line) as string[]) byHash.get(hash)!.reached.add(place);
  }
  return [...byHash.values()];
}
