import { basename, dirname, join } from 'node:path';
import { type Difference, compare as compareBuilds } from '#driver/compare/compare';
import type { Observation } from '#driver/compare/play';
import type { Installed } from '#driver/session/program';
import { Session } from '#driver/session/session';
import { type Settings, suiteWith } from '#driver/session/settings';
import { stepsOfLog } from '#driver/steps/recording';
import { formatDuration } from '#driver/steps/units';
import { IDEAL } from '#kernel/cpu';
import { printable } from '#suite/text';
import { flowText } from '#tools/flows/flow-writer';
import { checkOutputs, writeUserFiles } from '#tools/node/files';
import { periodicYield, nodeHost } from '#tools/node/node-host';
import { setUp } from '#tools/node/open-device';
import { loadMidlet } from '#tools/node/open-midlet';
import { encodePng, isMarkedPng, markPng } from '#tools/node/png';
import { scriptGuard } from '#tools/node/scripts/guard';
import { hasForeignScript } from '#tools/node/scripts/process';
import { say } from '#tools/node/terminal';
import { FOR_COMMAND, handOver } from './script-commands';

export interface CompareOptions extends Settings {
  readonly device?: string;
  readonly for?: number;
  readonly seed?: number;
  readonly entry?: string;
  readonly out?: string;
}

const DEFAULT_SPAN_MS = 60_000;
const DEFAULT_FLOW = 'softkey-results/compare/difference.flow.yaml';
const SCREENSHOT = 'difference';

function describe(observation: Observation | undefined): string {
  if (observation === undefined) return 'does nothing more';
  const what =
    observation.kind === 'frame'
      ? `shows the frame ${observation.value}`
      : `${observation.kind === 'output' ? 'prints' : 'throws'} ${JSON.stringify(observation.value.slice(0, 300))}`;
  return `${what} at ${formatDuration(Math.floor(observation.time))}`;
}

/** `softkey compare`. */
export async function compare(first: string, second: string, options: CompareOptions): Promise<number> {
  const loaded = [await loadMidlet(first, FOR_COMMAND), await loadMidlet(second, FOR_COMMAND)];
  return hasForeignScript(loaded.map((suite) => ({ suite })))
    ? handOver({ name: 'compare', args: [[first, second], loaded, options] })
    : compareSuites([first, second], loaded, options);
}

export async function compareSuites(
  names: string[],
  loaded: Installed[],
  options: CompareOptions,
): Promise<number> {
  const { seed, entry, out = DEFAULT_FLOW } = options;
  checkOutputs([{ path: out }]);
  const { suite, profile: chosen, reason } = await setUp(loaded[0], options);
  const suites = [suite, suiteWith(loaded[1], options)];
  if (reason !== undefined) say(`Running on ${chosen.id}: ${reason}`);
  const yieldToHost = periodicYield();
  const { time, frames, difference } = await compareBuilds((build, print) => {
    const phone = { suite: suites[build], profile: chosen, host: nodeHost({ print }), entry, cpu: IDEAL };
    return Session.start({ phones: [phone], seed, yieldToHost, guard: scriptGuard([phone]) });
  }, options.for ?? DEFAULT_SPAN_MS);
  if (difference === null) {
    console.log(
      `The two are the same on ${chosen.id}: ${frames} frames in ${formatDuration(time)} of phone time`,
    );
    return 0;
  }
  console.log(`The two differ on ${chosen.id} after ${formatDuration(difference.time)} of phone time:`);
  for (const [at, name] of names.entries())
    console.log(printable(`  ${name} ${describe(difference.observations[at])}`));
  writeEvidence(out, difference, { ...options, midlet: names, device: chosen.id, cpu: IDEAL });
  return 1;
}

/** The flow holds both builds to the first one's picture, so it fails until they agree. */
function writeEvidence(
  out: string,
  { observations: [observation], log, time, pictures }: Difference,
  setup: Parameters<typeof flowText>[1],
): void {
  const stem = basename(out).replace(/(\.flow)?\.ya?ml$/i, '');
  const paths = [
    join(dirname(out), 'screenshots', stem, setup.device!, `${SCREENSHOT}.png`),
    join(dirname(out), `${stem}-second.png`),
  ];
  const steps = [
    ...stepsOfLog(log, time),
    ...(observation?.kind === 'output' && observation.value.trim() !== ''
      ? [{ seeOutput: observation.value }]
      : []),
    { screenshot: SCREENSHOT },
  ];
  writeUserFiles([
    { path: out, data: flowText(out, setup, steps) },
    ...paths.map((path, at) => ({ path, data: markPng(encodePng(pictures[at])), isOwn: isMarkedPng })),
  ]);
  console.log(`Wrote the flow ${out}, and the pictures ${paths.join(' and ')}`);
}
