import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { packageRoot } from '#tools/node/paths';

export interface Served {
  readonly url: string;
  readonly pid: number;
  /** All that it has written so far. */
  readonly output: { out: string; err: string };
  /** Presses Ctrl-C, and gives the exit status. */
  stop(): Promise<number>;
}

/** Starts the built `softkey run` in `folder`, which also holds its data, and waits for its address. */
export async function startPlayer(words: readonly string[], folder: string): Promise<Served> {
  const command = [
    join(packageRoot, 'dist', 'softkey.cjs'),
    'run',
    '--no-open',
    '--port',
    '0',
    '--data',
    'data',
  ];
  const child = spawn(process.execPath, [...command, ...words], { cwd: folder });
  const exited = once(child, 'exit').then(([status]) => status as number);
  const output = { out: '', err: '' };
  child.stdout.on('data', (text) => (output.out += text));
  const url = await new Promise<string>((found, fail) => {
    child.stderr.on('data', (text) => {
      const address = /http:\S+/.exec((output.err += text));
      if (address) found(address[0]);
    });
    void exited.then(() => fail(new Error(output.err)));
  });
  return { url, pid: child.pid!, output, stop: () => (child.kill('SIGINT'), exited) };
}
