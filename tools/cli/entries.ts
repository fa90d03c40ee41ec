// What the installed package can start. Each part is initialised only when it is called.

export async function commandLine(): Promise<void> {
  // A reader that has seen enough, such as `head`, closes the pipe.
  process.on('uncaughtException', (error: NodeJS.ErrnoException) => {
    if (error.code !== 'EPIPE') console.error(error);
    process.exit(error.code === 'EPIPE' ? 0 : 1);
  });
  process.exitCode = await (await import('./main')).main(process.argv.slice(2));
}

export async function worker(): Promise<void> {
  const { parentPort, workerData } = await import('node:worker_threads');
  if (workerData === 'flows') (await import('#tools/testing/flow-worker')).serveCases(parentPort!);
  else (await import('#tools/testing/phone-worker')).servePhones(parentPort!);
}
