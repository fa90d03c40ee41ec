import type { Settings } from '#driver/session/settings';
import { playMonkey } from '#driver/monkey/monkey';
import type { Handset } from '#driver/session/handset';
import { Session } from '#driver/session/session';
import { formatDuration } from '#driver/steps/units';
import { checkOutputs } from '#tools/node/files';
import { nodeHost } from '#tools/node/node-host';
import { nameInFlow, setUp } from '#tools/node/open-device';
import { loadMidlet } from '#tools/node/open-midlet';
import { scriptGuard } from '#tools/node/script-guard';
import { printableLines, say } from '#tools/node/terminal';

export interface MonkeyOptions extends Settings {
  readonly device?: string;
  readonly for?: number;
  readonly seed?: number;
  readonly entry?: string;
  readonly out?: string;
}

/** Long enough to press every run of three keys on a screen that stays. */
const DEFAULT_SPAN_MS = 30 * 60_000;

export async function monkey(midlet: string, options: MonkeyOptions): Promise<number> {
  const { seed, entry, out } = options;
  const { suite, profile, reason } = await setUp(await loadMidlet(midlet), options);
  if (reason !== undefined) say(`Running on ${profile.id}: ${reason}`);
  if (out !== undefined) checkOutputs([{ path: out }]);
  const guard = scriptGuard([{ suite }]);
  let first: Handset | undefined;
  const start = async (): Promise<Session> => {
    const session = await Session.start({
      phones: [{ suite, profile, entry, host: nodeHost({ print() {} }) }],
      seed,
      guard,
    });
    first ??= session.handsets[0];
    return session;
  };
  const found = (problem: string): void => say(`${problem.split('\n')[0]}\nShrinking…`);
  const { time, moves, screens, failure } = await playMonkey(start, options.for ?? DEFAULT_SPAN_MS, found);
  const played = `${moves} moves on ${screens} screen${screens === 1 ? '' : 's'} in ${formatDuration(time)} of phone time`;
  if (failure === null) {
    console.log(printableLines(`${suite.name} on ${profile.id}: no fault after ${played}`));
    return 0;
  }
  const { flowText, writeFlow } = await import('#tools/flows/flow-writer');
  const setup = { ...options, midlet, device: options.device ?? nameInFlow(first!) };
  console.log(
    printableLines(`${suite.name} on ${profile.id} failed after ${played}.\n\n${failure.message}\n`),
  );
  console.log(
    `It shrinks to ${failure.steps.length} step${failure.steps.length === 1 ? '' : 's'}${out === undefined ? '' : `, saved as ${out}`}:\n`,
  );
  console.log(printableLines(flowText(out ?? 'failure.flow.yaml', setup, failure.steps)));
  if (out !== undefined) writeFlow(out, setup, failure.steps);
  return 1;
}
