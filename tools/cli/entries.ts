// What the installed package can start. Each part is initialised only when it is called.
import type { MessagePort } from 'node:worker_threads';
import type { Port, WorkerRole } from '#tools/node/job-worker';
import type { ProcessKind } from '#tools/node/scripts/process';

/** A reader that has seen enough, such as `head`, closes the pipe. The command still owes its files and its status. */
function outliveReaders(): void {
  process.stderr.on('error', () => {});
  process.stdout.on('error', (error: NodeJS.ErrnoException) => {
    if (error.code === 'EPIPE') return;
    process.stderr.write(`softkey: standard output cannot be written (${error.code})\n`);
    process.exit(2);
  });
}

export async function commandLine(): Promise<void> {
  outliveReaders();
  process.exitCode = await (await import('./main')).main(process.argv.slice(2));
}

/** The roles that a thread and a script's process both have. */
async function serve(role: WorkerRole, port: Port, warm: () => void): Promise<void> {
  if (role === 'flows') (await import('#tools/flows/flow-worker')).serveCases(port, warm);
  else if (role === 'games') (await import('#tools/collection/game-worker')).serveGames(port, warm);
  else if (role === 'monkey') (await import('#tools/node/monkey-players')).serveEpisodes(port, warm);
  else (await import('#tools/node/install/trial')).serveTrials(port);
}

/** `warm` is called whenever the worker has run enough for its compiled code to be worth keeping. */
export async function worker(role: WorkerRole, port: MessagePort, warm: () => void): Promise<void> {
  if (role === 'debugger') await (await import('#tools/debugger/socket-thread')).serveSocket(port);
  else if (role === 'original') (await import('#tools/port/original')).serveOriginal(port, warm);
  else if (role === 'phones') (await import('#tools/library/phone-worker')).servePhones(port, warm);
  else await serve(role, port, warm);
}

export async function scriptProcess(kind: ProcessKind, warm: () => void): Promise<void> {
  (await import('#tools/node/scripts/watchdog')).watchScriptProcess();
  process.once('disconnect', () => process.exit());
  // The parent is often still building the script, which leaves time for this.
  const { prepareForScripts } = await import('#driver/session/program');
  if (kind === 'command') {
    outliveReaders();
    const { takeOver } = await import('./script-commands');
    await import('./run-headless');
    await prepareForScripts();
    process.exitCode = await takeOver();
    if (process.exitCode === 0) warm();
    return process.channel?.unref();
  }
  const port: Port = {
    postMessage: (message) => void process.send!(message),
    on: (event, listener) => process.on(event, listener),
  };
  if (kind === 'phones') await (await import('#tools/library/script-run')).serveScriptRuns(port, warm);
  else await serve(kind, port, warm);
  await prepareForScripts();
}
