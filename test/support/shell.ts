import { spawnSync } from 'node:child_process';

export const NPM_INSTALL = 'npm install --no-audit --no-fund --prefer-offline';

/** Runs a command as a user would, and gives all that it printed. It throws that if the command fails. */
export function shell(command, cwd) {
  const { status, stdout, stderr } = spawnSync(command, { cwd, shell: true, encoding: 'utf8' });
  if (status !== 0) throw new Error(`${command} failed:\n${stdout}${stderr}`);
  return stdout + stderr;
}
