import { availableParallelism } from 'node:os';
import type { Settings } from '#driver/session/settings';
import { playMonkey } from '#driver/monkey/monkey';
import { hasCheckpoints } from '#driver/checkpoints/checkpoint';
import { DEFAULT_SEED } from '#driver/session/session';
import { formatDuration } from '#driver/steps/units';
import { coveredFilesOf, summaryOf } from '#tools/coverage/summary';
import { checkOutputs } from '#tools/node/files';
import { MonkeyPlayers } from '#tools/node/monkey-players';
import { nameInFlow, setUp } from '#tools/node/open-device';
import { loadMidlet } from '#tools/node/open-midlet';
import { printableLines, say } from '#tools/node/terminal';

export interface MonkeyOptions extends Settings {
  readonly device?: string;
  readonly for?: number;
  readonly seed?: number;
  readonly entry?: string;
  readonly out?: string;
  readonly workers?: number;
}

/** Long enough to press every run of three keys on a screen that stays. */
const DEFAULT_SPAN_MS = 60 * 60_000;

export async function monkey(midlet: string, options: MonkeyOptions): Promise<number> {
  const { seed = DEFAULT_SEED, entry, out } = options;
  const { suite, profile, reason } = await setUp(await loadMidlet(midlet), options);
  if (reason !== undefined) say(`Running on ${profile.id}: ${reason}`);
  if (out !== undefined) checkOutputs([{ path: out }]);
  const players = new MonkeyPlayers(
    { suite, profile, entry, seed },
    options.workers ?? availableParallelism(),
  );
  const { time, moves, screens, hasGrown, coverage, failure } = await playMonkey(
    {
      profile,
      seed,
      span: options.for ?? DEFAULT_SPAN_MS,
      hasCheckpoints: hasCheckpoints({ phones: [{ suite }] }),
      playerFor: (lane) => players.playerFor(lane),
    },
    (problem) => say(`${problem.split('\n')[0]}\nShrinking…`),
  ).finally(() => players.close());
  const played = `${moves} moves on ${screens} screen${screens === 1 ? '' : 's'} in ${formatDuration(time)} of phone time`;
  const covered = await summaryOf(await coveredFilesOf(suite, coverage));
  if (failure === null) {
    console.log(printableLines(`${suite.name} on ${profile.id}: no fault after ${played}\n${covered}`));
    return 0;
  }
  const { flowText, writeFlow } = await import('#tools/flows/flow-writer');
  const setup = { ...options, midlet, device: options.device ?? nameInFlow({ profile, hasGrown }) };
  console.log(
    printableLines(
      `${suite.name} on ${profile.id} failed after ${played}.\n${covered}\n\n${failure.message}\n`,
    ),
  );
  console.log(
    `It shrinks to ${failure.steps.length} step${failure.steps.length === 1 ? '' : 's'}${out === undefined ? '' : `, saved as ${out}`}:\n`,
  );
  console.log(printableLines(flowText(out ?? 'failure.flow.yaml', setup, failure.steps)));
  if (out !== undefined) writeFlow(out, setup, failure.steps);
  return 1;
}
