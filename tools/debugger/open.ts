import { writeSync } from 'node:fs';
import type { Debugging } from '#driver/session/program';
import type { Suite } from '#suite/suite';
import { LOOPBACK, portRefusal } from './listener';
import { inspectorMapOf, isScript } from './source-map';

/** A port, or true for the usual one. */
export type DebugPort = number | true;

export const JDWP_PORT = 5005;
const INSPECTOR_PORT = 9229;
const STDERR = 2;

export interface OpenDebugger extends Debugging {
  /** Tells the debugger that the run is over, and stops listening. */
  close(): Promise<void>;
}

/** A worker's `process.stderr` goes by way of the main thread and its own event loop, which is about to be blocked. */
export function announce(kind: string, port: number): void {
  writeSync(STDERR, `Waiting for ${kind} on ${LOOPBACK}:${port}\n`);
}

/** Listens on loopback for the debugger of a suite's language. The midlet will wait for it before its first instruction. */
export function openDebugger(suite: Suite, port: DebugPort): Promise<OpenDebugger> {
  return isScript(suite)
    ? openInspector(suite, port === true ? INSPECTOR_PORT : port)
    : openJdwp(port === true ? JDWP_PORT : port);
}

async function openJdwp(port: number): Promise<OpenDebugger> {
  const link = await (await import('./socket-thread')).openSocketLink(port);
  const agent = new (await import('./jdwp/agent')).Agent(link);
  announce('a Java debugger', link.port);
  return { attach: (machine) => agent.attach(machine), close: () => (agent.close(), link.close()) };
}

async function openInspector(suite: Suite, port: number): Promise<OpenDebugger> {
  const sourceMap = inspectorMapOf(suite);
  const inspector = await import('node:inspector');
  // A process that was started under a debugger already has one.
  if (inspector.url() !== undefined) return { sourceMap, close: () => Promise.resolve() };
  inspector.open(port, LOOPBACK);
  const url = inspector.url();
  if (url === undefined) throw portRefusal(port, { code: 'EADDRINUSE' });
  announce('an inspector', Number(new URL(url).port));
  inspector.waitForDebugger();
  return { sourceMap, pauses: true, close: () => Promise.resolve(inspector.close()) };
}
