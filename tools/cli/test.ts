import { availableParallelism } from 'node:os';
import { dirname } from 'node:path';
import { InputError } from '#kernel/input-error';
import { noteInput } from '#tools/node/files';
import type { Case, Outcome, Result } from '#tools/flows/case';
import type { Flow } from '#tools/flows/flow';
import type { PlanOptions, Planner } from '#tools/flows/plan';
import { CaseWorker } from '#tools/flows/pool';
import type { ReportFiles } from '#tools/flows/report-files';
import { say } from '#tools/node/terminal';

export interface TestOptions extends PlanOptions {
  readonly grep?: string;
  readonly shard?: { index: number; count: number };
  readonly var?: Record<string, string>;
  readonly watch?: boolean;
  readonly workers?: number;
  readonly timeout?: number;
  readonly junit?: string;
  readonly html?: string;
  readonly coverage?: string;
  readonly debug?: number | true;
}

interface Planned {
  readonly flow: Flow;
  readonly testCase: Case;
}

const DEFAULT_TIMEOUT_MS = 300_000;
const NOT_RUN: Outcome = { phoneTime: 0, output: '', written: [] };

export async function test(given: string[], options: TestOptions): Promise<number> {
  const paths = given.length > 0 ? given : ['.'];
  if (options.coverage === undefined) return runOrWatch(paths, options);
  const other = (['watch', 'debug'] as const).find((name) => options[name] !== undefined);
  if (other !== undefined) throw new InputError(`--coverage cannot be used with --${other}`);
  return (await import('./coverage')).withCoverage(options.coverage, () => runOrWatch(paths, options));
}

async function runOrWatch(paths: string[], options: TestOptions): Promise<number> {
  // The first worker starts up while the flows are read and the midlets are built.
  const workers = [new CaseWorker().prepare()];
  const { Planner } = await import('#tools/flows/plan');
  try {
    if (!options.watch) return await runAll(paths, new Planner(options), workers, options);
    let changed = (): void => {};
    const watch = new (await import('#tools/node/file-watch')).FileWatch(() => changed());
    for (;;) {
      const change = new Promise<void>((resolve) => (changed = resolve));
      const planner = new Planner(options);
      await runAll(paths, planner, workers, options).catch((error: unknown) => {
        if (!(error instanceof InputError)) throw error;
        say(`softkey: ${error.message}`);
      });
      watch.add([...paths, ...planner.sources]);
      say('Waiting for changes. Ctrl-C ends.');
      await change;
    }
  } finally {
    await Promise.all(workers.map((worker) => worker.close()));
  }
}

async function runAll(
  paths: string[],
  planner: Planner,
  workers: CaseWorker[],
  options: TestOptions,
): Promise<number> {
  const reports = new (await import('#tools/flows/report-files')).ReportFiles(options);
  try {
    const planned = await plan(paths, planner, options);
    if (options.debug !== undefined && planned.length > 1)
      throw new InputError(
        `--debug runs one case, and there are ${planned.length}. Name one flow, and one handset with --device.`,
      );
    reports.begin();
    return await runCases(planned, reports, workers, options);
  } catch (error) {
    reports.abort(error instanceof InputError ? error.message : String(error));
    throw error;
  }
}

async function runCases(
  planned: Planned[],
  reports: ReportFiles,
  workers: CaseWorker[],
  options: TestOptions,
): Promise<number> {
  const { TerminalReport, summaryOf } = await import('#tools/flows/terminal-report');
  const terminal = new TerminalReport(planned.length);
  const results: Result[] = [];
  const queue = planned.entries();
  const faults: unknown[] = [];
  const { debug, timeout = debug === undefined ? DEFAULT_TIMEOUT_MS : 0 } = options;
  const work = async (worker: CaseWorker): Promise<void> => {
    for (const [index, { flow, testCase }] of queue) {
      if (faults.length > 0) return;
      const start = performance.now();
      const { skip, device } = testCase;
      const outcome = skip === undefined ? await worker.run({ ...testCase, debug }, timeout) : NOT_RUN;
      results[index] = {
        ...outcome,
        flow: testCase.flow,
        title: flow.name,
        device,
        skip,
        status: skip !== undefined ? 'skipped' : outcome.failure ? 'failed' : 'passed',
        seconds: (performance.now() - start) / 1000,
        location: outcome.failure && flow.document.locate(outcome.failure.path),
      };
      terminal.add(results[index]);
    }
  };
  while (workers.length < Math.min(options.workers ?? availableParallelism(), planned.length))
    workers.push(new CaseWorker());
  // Bad input in one case ends the run, but only when the other workers have finished the cases that they hold.
  await Promise.all(workers.map((worker) => work(worker).catch((fault: unknown) => faults.push(fault))));
  terminal.stop();
  if (faults.length > 0) throw faults[0];

  terminal.finish(results);
  reports.write(results, summaryOf(results));
  if (reports.page !== undefined) say(`The report is ${reports.page}`);
  return results.some(({ status }) => status === 'failed') ? 1 : 0;
}

/** Every flow is checked before any runs. Shards deal the cases out in turn, so each gets a part of every flow. */
async function plan(
  paths: string[],
  planner: Planner,
  { grep, shard, var: given = {} }: TestOptions,
): Promise<Planned[]> {
  const [{ findFlows }, { readFlow }] = [
    await import('#tools/flows/plan'),
    await import('#tools/flows/flow'),
  ];
  const files = findFlows(paths);
  files.forEach(noteInput);
  for (const file of files) planner.sources.add(dirname(file));
  const flows = files.map((file) => readFlow(file, given));
  for (const source of flows.flatMap(({ sources }) => sources)) planner.sources.add(source);
  const unused = Object.keys(given).find((name) => !flows.some(({ vars = {} }) => Object.hasOwn(vars, name)));
  if (unused !== undefined) throw new InputError(`--var ${unused}: no flow has this variable under "vars"`);
  const all = await Promise.all(
    flows.map(async (flow) => (await planner.casesOf(flow)).map((testCase) => ({ flow, testCase }))),
  );
  const matching = all
    .flat()
    .filter(({ flow, testCase }) =>
      `${testCase.flow} on ${testCase.device} ${flow.name ?? ''}`
        .toLowerCase()
        .includes(grep?.toLowerCase() ?? ''),
    );
  if (matching.length === 0)
    throw new InputError(
      `no case of ${paths.join(', ')} matches ${grep === undefined ? '--device' : `"${grep}"`}`,
    );
  return matching.filter((_, index) => shard === undefined || index % shard.count === shard.index - 1);
}
