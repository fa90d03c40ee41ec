import type { Handset } from '../session/handset';
import { summarise } from '../session/report';
import { describeRequests } from '../session/requests';
import type { Step } from './steps';
import { formatDuration } from './units';

/** A step that could not be done, or whose expectation did not hold. */
export class StepFailure extends Error {
  override name = 'StepFailure';
  /** The innermost step, which the runner fills in. */
  step?: Step;

  /** Adds to `problem` the phone time, what the screen showed, what became of the midlet, and its connections. */
  constructor(
    readonly problem: string,
    readonly handset: Handset,
  ) {
    const { phone } = handset;
    const place =
      handset.name === handset.profile.id ? handset.name : `${handset.name} (${handset.profile.id})`;
    // A step that waited for a midlet that had failed is only the consequence.
    const error = phone.state === 'failed' ? phone.errors.at(-1) : undefined;
    const cause = error && (error.stack || error.message);
    const lines = [
      ...(cause && !problem.startsWith('The midlet ') ? [`The midlet failed: ${cause}`] : []),
      problem,
      `At ${formatDuration(Math.floor(phone.kernel.now))} of phone time, ${place} showed ${summarise(handset.text())}.`,
    ];
    if (phone.stopped)
      lines.push(
        `The midlet had ${phone.state === 'failed' ? 'failed' : 'exited'} at ${formatDuration(phone.cpu.time)}.`,
      );
    super([...lines, ...describeRequests(handset.connections)].join('\n'));
  }
}
