import { existsSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import type { TimedInput } from '#driver/session/input';
import { stepsOfLog } from '#driver/steps/recording';
import type { Profile } from '#kernel';
import { writeUserFile } from '#tools/node/files';
import { writeFlow } from '#tools/flows/flow-writer';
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

/** A dropped game lies only in the library, so the flow gets a copy. */
function writeBundle(stem: string, { jar, jad }: NonNullable<RecordedFlow['bundle']>): string {
  writeUserFile(`${stem}.jar`, jar);
  if (jad) writeUserFile(`${stem}.jad`, jad);
  return jad ? `${stem}.jad` : `${stem}.jar`;
}

/** Writes a flow and its screenshots, in the midlet's folder or else the working one, over nothing. */
export function writeRecordedFlow(flow: RecordedFlow, { midlet, devices }: Names): string {
  const folder = midlet && statSync(midlet, { throwIfNoEntry: false })?.isDirectory() ? midlet : '.';
  const name = freeName(folder, flow.name);
  const [device, secondDevice] = flow.profiles.map((used) => {
    const known = devices.find(({ profile }) => isDeepStrictEqual(profile, used));
    if (known) return known.spec;
    // It was fitted to the game, so no id names it.
    const path = join(folder, `${name}.device.json`);
    writeUserFile(path, `${JSON.stringify(used, null, 2)}\n`);
    return path;
  });

  const checks = flow.shots.map(({ time, phone, rgba }, at) => {
    const { id, screen } = flow.profiles[phone];
    const screenshot = `screen-${at + 1}`;
    const png = encodeRgba(screen.width, screen.height, Buffer.from(rgba));
    writeUserFile(join(folder, 'screenshots', name, id, `${screenshot}.png`), png);
    // A log's inputs become steps as they stand, so a check can ride among them.
    return { time, phone, input: { screenshot } } as unknown as TimedInput;
  });
  const log = [...flow.log, ...checks].sort((a, b) => a.time - b.time);
  const steps = stepsOfLog(log, checks.at(-1)!.time, ['phone-1', 'phone-2']);

  const path = join(folder, `${name}.flow.yaml`);
  const { seed, cpu, entry } = flow;
  const setup = {
    midlet: midlet ?? writeBundle(join(folder, name), flow.bundle!),
    device,
    secondDevice,
    seed,
    cpu: cpu === 1 ? undefined : cpu,
    entry,
  };
  writeFlow(path, setup, steps);
  return path;
}
