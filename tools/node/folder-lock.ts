// Makes a folder one run's alone. The lock of a run that was killed lapses; that of a busy or suspended one does not.
import * as fs from 'node:fs';
import { hostname, uptime } from 'node:os';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { lock } from 'proper-lockfile';

/** A lock that has not been renewed for this long is a killed run's, unless its holder is known to be alive. */
const STALE_MS = 5000;
/** Another run waits a little longer. */
const PATIENCE_MS = 6500;
const RETRY_MS = 50;
const RENEW_MS = 1000;

export interface FolderLock {
  /** Whether the folder is still this run's. Asking also shows other runs that this one is at work. */
  isHeld(): boolean;
  release(): Promise<void>;
}

/** Tells a process from an earlier one with its id, and from those of other machines. Null if it has ended. */
function identityOf(pid: number): string | null {
  try {
    if (process.platform !== 'linux') return process.kill(pid, 0) && hostname();
    // The fields after the command's name begin with the state. The twentieth is the time at which it started.
    const fields = fs.readFileSync(`/proc/${pid}/stat`, 'latin1').split(') ').at(-1)!.split(' ');
    return fields[0] === 'Z' ? null : `${hostname()} ${fields[19]}`;
  } catch {
    return null;
  }
}

/** A run that computes or is suspended cannot renew its lock on time, so its mark is asked instead. */
function isHolderAlive(marks: string): boolean {
  try {
    return fs.readdirSync(marks).some((name) => {
      const age = Date.now() - fs.statSync(join(marks, name)).mtimeMs;
      const pid = parseInt(name);
      if (age < STALE_MS) return true;
      const isSinceBoot = age < uptime() * 1000;
      // A thread of this process may have been ended while it held the lock.
      return (
        pid !== process.pid && isSinceBoot && fs.readFileSync(join(marks, name), 'utf8') === identityOf(pid)
      );
    });
  } catch {
    return false;
  }
}

/** Leaves one file in `marks`, under a new name, which says who holds the lock. */
function markHolder(marks: string): string {
  fs.mkdirSync(marks, { recursive: true });
  for (const earlier of fs.readdirSync(marks)) fs.rmSync(join(marks, earlier));
  const mark = join(marks, `${process.pid}-${process.hrtime.bigint()}`);
  fs.writeFileSync(mark, '');
  try {
    fs.writeFileSync(mark, identityOf(process.pid) ?? '');
  } catch {
    // On a full disk the saves must still open, so that the midlet can read them.
  }
  return mark;
}

/** Waits for the folder's lock. It throws an error with the code `ELOCKED` if another run keeps it. */
export async function lockFolder(folder: string): Promise<FolderLock> {
  const marks = join(folder, 'holder.tmp');
  let lost = false;
  let release: (() => Promise<void>) | undefined;
  for (const deadline = Date.now() + PATIENCE_MS; release === undefined;) {
    const stale = isHolderAlive(marks) ? Number.MAX_SAFE_INTEGER : STALE_MS;
    try {
      release = await lock(folder, {
        realpath: false,
        stale,
        update: RENEW_MS,
        onCompromised: () => (lost = true),
      });
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'ELOCKED' || Date.now() > deadline) throw error;
      await setTimeout(RETRY_MS);
    }
  }
  const mark = markHolder(marks);
  let renewed = Date.now();
  function isHeld(): boolean {
    if (lost || !fs.existsSync(mark)) return false;
    if (Date.now() - renewed > RENEW_MS) fs.utimesSync(mark, new Date(), new Date((renewed = Date.now())));
    return true;
  }
  return {
    isHeld,
    async release() {
      const held = isHeld();
      lost = true;
      if (!held) return;
      fs.rmSync(mark, { force: true });
      await release();
    },
  };
}
