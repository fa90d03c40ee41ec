// What the installed package can start. Each part is initialised only when it is called.
import type { MessagePort } from 'node:worker_threads';

export async function commandLine(): Promise<void> {
  // A reader that has seen enough, such as `head`, closes the pipe.
  process.on('uncaughtException', (error: NodeJS.ErrnoException) => {
    if (error.code !== 'EPIPE') console.error(error);
    process.exit(error.code === 'EPIPE' ? 0 : 1);
  });
  process.exitCode = await (await import('./main')).main(process.argv.slice(2));
}

/** `warm` is called whenever the worker has run enough for its compiled code to be worth keeping. */
export async function worker(role: 'flows' | 'phones', port: MessagePort, warm: () => void): Promise<void> {
  if (role === 'flows') (await import('#tools/testing/flow-worker')).serveCases(port, warm);
  else (await import('#tools/testing/phone-worker')).servePhones(port, warm);
}
