// What the installed package can start. Each part is initialised only when it is called.
import type { MessagePort } from 'node:worker_threads';
import type { WorkerRole } from '#tools/node/job-worker';

export async function commandLine(): Promise<void> {
  // A reader that has seen enough, such as `head`, closes the pipe. The command still owes its files and its status.
  process.stderr.on('error', () => {});
  process.stdout.on('error', (error: NodeJS.ErrnoException) => {
    if (error.code === 'EPIPE') return;
    process.stderr.write(`softkey: standard output cannot be written (${error.code})\n`);
    process.exit(2);
  });
  process.exitCode = await (await import('./main')).main(process.argv.slice(2));
}

/** `warm` is called whenever the worker has run enough for its compiled code to be worth keeping. */
export async function worker(role: WorkerRole, port: MessagePort, warm: () => void): Promise<void> {
  if (role === 'flows') (await import('#tools/flows/flow-worker')).serveCases(port, warm);
  else if (role === 'games') (await import('#tools/collection/game-worker')).serveGames(port, warm);
  else if (role === 'monkey') (await import('#tools/node/monkey-players')).serveEpisodes(port, warm);
  else if (role === 'debugger') await (await import('#tools/debugger/socket-thread')).serveSocket(port);
  else if (role === 'trial') (await import('#tools/node/install/trial')).serveTrials(port);
  else (await import('#tools/library/phone-worker')).servePhones(port, warm);
}
