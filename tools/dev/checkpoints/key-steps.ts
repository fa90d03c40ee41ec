const KEYS = ['FIRE', 'LEFT', '5', 'RIGHT'];
const PRESS_MS = 500;

/** The `--steps` that press two keys a second for so long. They do not move through a menu, where Exit is. */
export function keySteps(seconds: number): string {
  const half = `${PRESS_MS / 2}ms`;
  const steps = KEYS.flatMap((key) => [{ hold: { key, for: half } }, { wait: half }]);
  return JSON.stringify({ repeat: { times: Math.ceil((seconds * 1000) / PRESS_MS / KEYS.length), steps } });
}
