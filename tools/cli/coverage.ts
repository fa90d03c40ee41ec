import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { CoverageReport } from '#tools/coverage/report';
import { InputError } from '#kernel/input-error';
import { say } from '#tools/node/terminal';

/** Reports what the flows and tests reach that `work` runs. They must run in threads or processes that it starts. */
export async function withCoverage(folder: string, work: () => Promise<number>): Promise<number> {
  const report = new CoverageReport(folder);
  process.env.SOFTKEY_COVERAGE = report.recordings;
  try {
    const status = await work();
    say(await report.write());
    return status;
  } finally {
    delete process.env.SOFTKEY_COVERAGE;
    report.close();
  }
}

/** `softkey coverage`. */
export function coverage([command, ...words]: string[], { out }: { out: string }): Promise<number> {
  return withCoverage(out, async () => {
    // On Windows, npm and npx are batch files.
    const child = spawn(command, words, { stdio: 'inherit', shell: process.platform === 'win32' });
    const [status] = await once(child, 'exit').catch(({ code, message }: NodeJS.ErrnoException) => {
      throw new InputError(`${command}: ${code === 'ENOENT' ? 'no such command' : message}`);
    });
    return (status as number | null) ?? 1;
  });
}
