import type { Handset } from '../session/handset';
import { summarise } from '../session/report';
import type { Step } from './steps';
import { formatDuration } from './units';

/** A step that could not be done, or whose expectation did not hold. */
export class StepFailure extends Error {
  override name = 'StepFailure';
  /** The innermost step, which the runner fills in. */
  step?: Step;

  /** Adds to `problem` the phone time, what the screen showed, and what became of the midlet. */
  constructor(
    readonly problem: string,
    readonly handset: Handset,
  ) {
    const { phone } = handset;
    const place =
      handset.name === handset.profile.id ? handset.name : `${handset.name} (${handset.profile.id})`;
    const lines = [
      problem,
      `At ${formatDuration(Math.floor(phone.kernel.now))} of phone time, ${place} showed ${summarise(handset.text())}.`,
    ];
    if (phone.stopped)
      lines.push(
        `The midlet had ${phone.state === 'failed' ? 'failed' : 'exited'} at ${formatDuration(phone.cpu.time)}.`,
      );
    super(lines.join('\n'));
  }
}
