// `softkey/test`. It needs no particular test runner.
import { fileURLToPath } from 'node:url';
import { Connection } from './connection';
import { Phone } from './phone';
import type { Opening, PhoneOptions, RunOptions } from './protocol';

export type { Report, Screen } from '#driver/session/report';
export type { Duration, WrittenStep as Step } from '#driver/steps/steps';
export type { SentMessage, Sound, Vibration } from './readings';
export type { Reply, Sent, Server, ServerAnswer } from './servers';
export type { Phone, PhoneOptions, RunOptions };

/** A phone's options as they can be sent to the worker. */
function openingOf(
  { midlet, replies, ...options }: PhoneOptions & { readonly midlet: string | URL },
  { servers }: Connection,
): Opening['phones'][number] {
  const spec = String(midlet);
  return {
    ...options,
    midlet: spec.startsWith('file:') ? fileURLToPath(spec) : spec,
    replies: replies?.map((reply) => servers.number(reply)),
  };
}

/** Launches a MIDLET and waits for its first screen. Paths start at the working directory. */
export async function launch(midlet: string | URL, options: PhoneOptions & RunOptions = {}): Promise<Phone> {
  const connection = new Connection();
  const { seed, date, allowErrors } = options;
  const apiSteps = await connection.ask<string[]>({
    kind: 'open',
    phones: [openingOf({ ...options, midlet }, connection)],
    options: { seed, date, allowErrors },
  });
  return new Phone(connection, 0, apiSteps);
}

/** Launches several phones that share a clock and can reach each other. A step on any of them moves time for all. */
export async function launchPhones<Name extends string>(
  phones: Record<Name, PhoneOptions & { readonly midlet: string | URL }>,
  options: RunOptions = {},
): Promise<Record<Name, Phone>> {
  const names = Object.keys(phones) as Name[];
  const connection = new Connection();
  const apiSteps = await connection.ask<string[]>({
    kind: 'open',
    phones: names.map((name) => ({ ...openingOf(phones[name], connection), name })),
    options,
  });
  return Object.fromEntries(
    names.map((name, index) => [name, new Phone(connection, index, apiSteps)]),
  ) as Record<Name, Phone>;
}
