import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { afterAll } from '@jest/globals';
import { BIN } from '#test/support/cli';

const children = [];
afterAll(() => children.forEach((child) => child.kill('SIGKILL')));

/** Starts a program. `until` waits for its output to match, and gives all that it has printed since the last match. */
export function start(command, words, cwd = '.') {
  const child = spawn(command, words, { cwd });
  children.push(child);
  let [unread, stdout, hasEnded, wake] = ['', '', false, () => {}];
  child.stdout.on('data', (data) => (stdout += data));
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (data) => ((unread += data), wake()));
  const ended = once(child, 'close').then(([status]) => ((hasEnded = true), wake(), { status, stdout }));
  async function until(pattern) {
    const timer = setTimeout(() => child.kill('SIGKILL'), 60_000);
    while (!pattern.test(unread) && !hasEnded) await new Promise((resolve) => (wake = resolve));
    clearTimeout(timer);
    if (!pattern.test(unread)) throw new Error(`${command} never printed ${pattern}, but:\n${unread}`);
    const text = unread;
    unread = '';
    return text;
  }
  return { until, ended, type: (line) => child.stdin.write(`${line}\n`) };
}

/** Starts the command on a port of the system's choice, and waits until it listens. */
export async function startDebugged(words, cwd = '.') {
  const softkey = start(process.execPath, [BIN, ...words, '--debug', '0'], cwd);
  const waiting = /Waiting for .* on 127\.0\.0\.1:(\d+)\n/;
  return { ...softkey, port: Number(waiting.exec(await softkey.until(waiting))[1]) };
}

/** Attaches the JDK's own debugger. `ask` types a command, and waits for its answer and the next prompt. */
export async function attachJdb(port) {
  const jdb = start('jdb', [
    '-J-XX:TieredStopAtLevel=1',
    '-J-Duser.language=en',
    '-attach',
    `127.0.0.1:${port}`,
  ]);
  await jdb.until(/VM Started[^]*\[1\] $/);
  const ask = (command, answer = /^/) => {
    jdb.type(command);
    return jdb.until(new RegExp(`(?:${answer.source})[^]*\\[\\d+\\] $`));
  };
  return { ...jdb, ask };
}
