import { existsSync } from 'node:fs';
import { dirname, relative, sep } from 'node:path';
import { Document, isMap, isSeq, visit } from 'yaml';
import type { Settings } from '#driver/session/settings';
import { DEFAULT_SEED } from '#driver/session/session';
import type { WrittenStep } from '#driver/steps/steps';
import { IDEAL } from '#kernel/cpu';
import { BUILT_IN } from '#tools/node/open-midlet';
import { writeUserFile } from '#tools/node/files';

/** How a run was set up. `midlet`, `device` and `saves` are as on the command line. */
export interface RunSetup extends Settings {
  /** A list names several builds of it. */
  readonly midlet: string | readonly string[];
  /** Without it, the flow leaves the choice to Softkey. */
  readonly device?: string;
  /** With it, the same midlet runs on `phone-1` and `phone-2`. */
  readonly secondDevice?: string;
  readonly seed?: number;
  readonly date?: number;
  readonly cpu?: number;
  readonly entry?: string;
  readonly saves?: string;
  /** A save state, which decides all the rest. */
  readonly state?: string;
}

/** The text of a flow that would lie at `path`. */
export function flowText(path: string, setup: RunSetup, steps: readonly WrittenStep[]): string {
  const fromFlow = (name: string): string => {
    if (BUILT_IN.includes(name) || !existsSync(name)) return name;
    const way = relative(dirname(path), name).replaceAll(sep, '/');
    return way.startsWith('..') ? way : `./${way}`;
  };
  const midlet = typeof setup.midlet === 'string' ? fromFlow(setup.midlet) : setup.midlet.map(fromFlow);
  const deviceName = (device: string): string => (/\.json$/i.test(device) ? fromFlow(device) : device);
  const phoneOn = (device?: string): object => ({ midlet, device: device && deviceName(device) });
  const document = new Document(
    {
      format: 1,
      ...(setup.secondDevice === undefined
        ? { midlet, devices: setup.device === undefined ? undefined : [deviceName(setup.device)] }
        : { phones: { 'phone-1': phoneOn(setup.device), 'phone-2': phoneOn(setup.secondDevice) } }),
      state: setup.state === undefined ? undefined : fromFlow(setup.state),
      seed: setup.state === undefined ? (setup.seed ?? DEFAULT_SEED) : undefined,
      date: setup.date === undefined ? undefined : new Date(setup.date).toISOString(),
      cpu: setup.cpu === IDEAL ? 'ideal' : setup.cpu,
      screen: setup.screen,
      heap: setup.heap,
      properties: setup.properties,
      attributes: setup.attributes,
      entry: setup.entry,
      saves: setup.saves === undefined ? undefined : fromFlow(setup.saves),
      steps,
    },
    { aliasDuplicateObjects: false },
  );
  // One step a line.
  visit(document, {
    Pair(_, { key, value }) {
      if ((isMap(value) || isSeq(value)) && !['steps', 'phones'].includes(String(key))) value.flow = true;
    },
  });
  return document.toString({ flowCollectionPadding: false, lineWidth: 0 });
}

export function writeFlow(path: string, setup: RunSetup, steps: readonly WrittenStep[]): void {
  writeUserFile(path, flowText(path, setup, steps));
}
