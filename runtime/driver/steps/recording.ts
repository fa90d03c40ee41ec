import type { TimedInput } from '../session/input';
import { replyStepOf } from './request-steps';
import type { WrittenStep } from './steps';
import { formatDuration } from './units';

/** The steps that play a log again and then run on to `until`. `names` are the handsets', if there are several. */
export function stepsOfLog(
  log: readonly TimedInput[],
  until: number,
  names: readonly string[] = [],
): WrittenStep[] {
  const steps: WrittenStep[] = [];
  let now = 0;
  let current = 0;
  const waitUntil = (time: number): void => {
    if (time > now) steps.push({ wait: formatDuration(time - now) });
    now = time;
  };
  for (const { time, phone, input } of log) {
    waitUntil(time);
    if (phone !== current) steps.push({ phone: names[(current = phone)] });
    const isReply = typeof input === 'object' && 'reply' in input;
    steps.push((isReply ? { reply: replyStepOf(input.reply) } : input) as WrittenStep);
  }
  waitUntil(until);
  return steps;
}
