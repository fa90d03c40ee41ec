import { existsSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import type { TimedInput } from '#driver/session/input';
import { stepsOfLog } from '#driver/steps/recording';
import { InputError, type Profile } from '#kernel';
import { type Output, writeUserFiles } from '#tools/node/files';
import { flowText } from '#tools/flows/flow-writer';
import { encodeRgba } from '#tools/node/png';
import type { RecordedFlow } from '../contracts/services';

/** How a flow can name what the page knows by id. */
export interface Names {
  /** Undefined for a game that was dropped on the page. */
  readonly midlet: string | undefined;
  readonly devices: readonly { readonly profile: Profile; readonly spec: string }[];
}

function freeName(folder: string, wanted: string): string {
  const stem =
    wanted
      .replace(/[^\p{L}\p{N}]+/gu, '-')
      .slice(0, 60)
      .replace(/^-|-$/g, '') || 'recorded';
  for (let count = 1; ; count++) {
    const name = count === 1 ? stem : `${stem}-${count}`;
    const paths = [
      `${name}.flow.yaml`,
      `${name}.jar`,
      `${name}.jad`,
      `${name}.device.json`,
      join('screenshots', name),
    ];
    if (!paths.some((path) => existsSync(join(folder, path)))) return name;
  }
}

/** Writes a flow and its screenshots, in the midlet's folder or else the working one, over nothing. */
export function writeRecordedFlow(flow: RecordedFlow, { midlet, devices }: Names): string {
  const folder = midlet && statSync(midlet, { throwIfNoEntry: false })?.isDirectory() ? midlet : '.';
  for (const { id } of flow.profiles) {
    if (!/^\w[\w.+-]*$/.test(id)) throw new InputError(`${JSON.stringify(id)} is not the id of a handset`);
  }
  const name = freeName(folder, flow.name);
  const outputs: Output[] = [];
  const add = (file: string, data: string | Uint8Array): string => {
    const path = join(folder, file);
    outputs.push({ path, data, isOwn: () => false });
    return path;
  };

  const [device, secondDevice] = flow.profiles.map((used) => {
    const known = devices.find(({ profile }) => isDeepStrictEqual(profile, used));
    if (known) return known.spec;
    // It was fitted to the game, so no id names it.
    return add(
      `${name}.device.json`,
      `${JSON.stringify(used, null, 2)}
`,
    );
  });

  const checks = flow.shots.map(({ time, phone, rgba }, at) => {
    const { id, screen } = flow.profiles[phone];
    const screenshot = `screen-${at + 1}`;
    const png = encodeRgba(screen.width, screen.height, Buffer.from(rgba));
    add(join('screenshots', name, id, `${screenshot}.png`), png);
    // A log's inputs become steps as they stand, so a check can ride among them.
    return { time, phone, input: { screenshot } } as unknown as TimedInput;
  });
  const log = [...flow.log, ...checks].sort((a, b) => a.time - b.time);
  const steps = stepsOfLog(log, checks.at(-1)!.time, ['phone-1', 'phone-2']);

  const { seed, cpu, entry, bundle } = flow;
  // A dropped game lies only in the library, so the flow gets a copy.
  const copies = bundle ? [add(`${name}.jar`, bundle.jar), bundle.jad && add(`${name}.jad`, bundle.jad)] : [];
  const setup = {
    midlet: midlet ?? copies[1] ?? copies[0]!,
    device,
    secondDevice,
    seed,
    cpu: cpu === 1 ? undefined : cpu,
    entry,
  };
  // The flow names the other files by where they lie, so it comes last.
  writeUserFiles(outputs);
  const path = join(folder, `${name}.flow.yaml`);
  writeUserFiles([{ path, data: flowText(path, setup, steps), isOwn: () => false }]);
  return path;
}
