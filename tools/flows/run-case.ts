import { dirname, join, relative, resolve } from 'node:path';
import type { Handset } from '#driver/session/handset';
import type { Debugging } from '#driver/session/program';
import type { Picture } from '#driver/session/report';
import { maskedSummaryOf } from '#driver/session/requests';
import { STUCK } from '#driver/session/stuck';
import { allSteps } from '#driver/steps/check-steps';
import type { Area } from '#driver/steps/mask';
import { StepFailure } from '#driver/steps/step-failure';
import { StepRunner } from '#driver/steps/step-runner';
import type { Step } from '#driver/steps/steps';
import { readUserFile } from '#tools/node/files';
import { scriptGuard } from '#tools/node/scripts/guard';
import type { Case, Failure, Outcome, Oversight } from './case';
import { clearEvidence, saveEvidence } from './evidence';
import { encodePng } from '#tools/node/png';
import { formerDeviceHint } from './former-device';
import { type Mismatch, compareScreenshot } from './screenshot';
import { startSession } from './start-session';
import { Printed, testPhone } from './test-phone';

/** A failure's film strip shows its last steps. */
const FILM_FRAMES = 24;
const MAX_CAPTION = 120;

export async function runCase(testCase: Case, oversight: Oversight): Promise<Outcome> {
  clearEvidence(testCase.evidence);
  let total: Outcome = { phoneTime: 0, output: '', written: [] };
  for (const index of testCase.builds.keys()) {
    const debugging =
      testCase.debug === undefined || index > 0
        ? undefined
        : await (
            await import('#tools/debugger/open')
          ).openDebugger(testCase.builds[0].phones[0].suite, testCase.debug);
    const outcome = await play(testCase, index, false, oversight, debugging).finally(() =>
      debugging?.close(),
    );
    // A run repeats exactly, so only one that fails pays for a film strip and a profile.
    const isWorthReplaying = outcome.failure !== undefined && !outcome.failure.message.includes(STUCK);
    const replayed = isWorthReplaying ? await play(testCase, index, true, oversight) : undefined;
    const failure = replayed?.failure ?? outcome.failure;
    total = {
      phoneTime: total.phoneTime + outcome.phoneTime,
      output: total.output + outcome.output,
      requests: [...(total.requests ?? []), ...outcome.requests!],
      written: [...total.written, ...outcome.written],
      failure,
    };
    if (failure !== undefined) break;
  }
  return total;
}

async function play(
  testCase: Case,
  buildIndex: number,
  investigate: boolean,
  oversight: Oversight,
  debugging?: Debugging,
): Promise<Outcome> {
  const { flow, id, builds, evidence, seed, epoch } = testCase;
  const printed = new Printed();
  const phones = await Promise.all(
    builds[buildIndex].phones.map((phone, index) =>
      testPhone(
        { ...phone, profiling: investigate, debugging: index === 0 ? debugging : undefined },
        printed,
      ),
    ),
  );
  const guard = testCase.debug === undefined ? scriptGuard(phones, oversight.stuckLimit) : undefined;
  const indexes = new Map(allSteps(testCase.steps).map((step, index) => [step, index]));
  const beforeStep = (step: Step): void => oversight.atStep(indexes.get(step)!);
  const session = await startSession({ phones, seed, epoch, guard }, builds[buildIndex].state);
  const written: string[] = [];
  const film: { step: string; time: number; picture: Picture }[] = [];
  let mismatch: Mismatch | undefined;

  function screenshot(name: string, handset: Handset, mask: readonly Area[]): string | null {
    const path = join(dirname(flow), 'screenshots', id, handset.profile.id, `${name}.png`);
    // The first build is the original, and a name that comes twice must show the same both times.
    const update = testCase.update && buildIndex === 0 && !taken.has(path) ? 'all' : 'none';
    taken.add(path);
    const option = session.handsets.length > 1 ? 'device' : 'devices';
    const moved = formerDeviceHint(path, handset.profile, option);
    const remedy = `${moved === undefined ? '' : `${moved} `}If the screen is right, run again with --update.`;
    const verdict = compareScreenshot(handset.picture(), path, {
      update,
      evidence: join(evidence, name),
      remedy,
      mask,
    });
    if (verdict === 'written') written.push(path);
    return typeof verdict === 'string' ? null : (mismatch = verdict).message;
  }
  const taken = new Set<string>();

  function afterStep({ verb, value }: Step, handset: Handset): void {
    if (!investigate) return;
    const step =
      value === undefined ? verb : `${verb}: ${typeof value === 'string' ? value : JSON.stringify(value)}`;
    if (
      film.push({ step: step.slice(0, MAX_CAPTION), time: session.now, picture: handset.picture() }) >
      FILM_FRAMES
    )
      film.shift();
  }

  function explain(error: StepFailure): Failure {
    const { step, handset } = error;
    if (step !== undefined) afterStep(step, handset);
    const lines = [error.message, ...printed.lastLines()];
    if (step?.place !== undefined) lines.push(`The step is at ${step.place}`);
    if (builds.length > 1) lines.unshift(`With ${builds[buildIndex].midlet}:`);
    const pictures = mismatch?.pictures ?? {
      actual: saveEvidence(join(evidence, 'failure'), encodePng(handset.picture())),
    };
    if (mismatch === undefined) {
      lines.push(`The frame is saved as ${relative('.', pictures.actual)}`);
    }
    const frames = film.map(({ picture, ...frame }) => ({ ...frame, png: encodePng(picture) }));
    return { message: lines.join('\n'), path: step?.path ?? ['steps'], pictures, film: frames };
  }

  const readImage = (file: string): Uint8Array => readUserFile(resolve(dirname(flow), file));
  const runner = new StepRunner(session, { screenshot, readImage, beforeStep, afterStep, failOnError: true });
  let failure: Failure | undefined;
  try {
    await runner.run(testCase.steps);
    // A flow of no steps, or of inputs alone, still has to launch without a fault.
    await runner.start();
    await runner.finish();
  } catch (error) {
    if (!(error instanceof StepFailure)) throw error;
    failure = explain(error);
  }
  const requests = session.handsets.flatMap(({ connections }) => connections.map(maskedSummaryOf));
  return { phoneTime: session.now, output: printed.text, requests, written, failure };
}
