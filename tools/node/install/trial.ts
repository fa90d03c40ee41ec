// An update is launched once, out of sight, before it takes the place of a suite that works.
import { InputError, MemoryStorage } from '#kernel';
import type { Suite } from '#suite/suite';
import { JobWorker, type Port, serveJobs } from '../job-worker';
import { hasForeignScript } from '../scripts/process';

const PHONE_MS = 10_000;
const REAL_MS = 30_000;

export interface TrialSetup {
  /** The launch gets a copy of the suite's saves in this folder. */
  readonly dataDir: string;
  readonly device?: string;
}

async function launch(suite: Suite, { dataDir, device }: TrialSetup): Promise<string | null> {
  const [{ Session }, { exportSaves, importSaves }, { peekAtStores }, { nodeHost }, { deviceFor }] =
    await Promise.all([
      import('#driver/session/session'),
      import('#saves/archive'),
      import('../disk-storage'),
      import('../node-host'),
      import('../open-device'),
    ]);
  const storage = new MemoryStorage();
  importSaves(
    storage,
    peekAtStores(dataDir, (stored) => exportSaves(stored, suite, () => {})),
  );
  const { profile } = await deviceFor(suite, device);
  const session = await Session.start({
    phones: [{ suite, profile, host: nodeHost({ storage, print() {} }) }],
  });
  await session.advance(PHONE_MS);
  const [{ phone, errors }] = session.handsets;
  return phone.state === 'failed' ? errors.at(-1)!.message : null;
}

export function serveTrials(port: Port): void {
  serveJobs(port, { launch });
}

/** Why a suite fails as it starts, or null if it does not. It has no network, and changes no saves. */
export async function launchFailure(suite: Suite, setup: TrialSetup): Promise<string | null> {
  const worker = new JobWorker<{ launch: typeof launch }>('trial', {
    forScripts: hasForeignScript([{ suite }]),
  });
  try {
    return await worker.run(REAL_MS, 'launch', suite, setup);
  } catch (error) {
    return error instanceof InputError ? error.message : String(error);
  } finally {
    await worker.close();
  }
}
