import { existsSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { DEVICES } from '#devices/index';
import type { TimedInput } from '#driver/session/input';
import { profileWith } from '#driver/session/settings';
import { stepsOfLog } from '#driver/steps/recording';
import { baseIdOf, deviceNamed } from '#inspect/changes';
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

/** A path as one word of a shell's command. */
function quoted(path: string): string {
  const word = path.replace(/^-/, './-');
  if (/^[\w./-]+$/.test(word)) return word;
  return process.platform === 'win32' ? `"${word}"` : `'${word.replaceAll("'", "'\\''")}'`;
}

/**
 * Writes a flow and its screenshots, in the midlet's folder or else the working one, and over nothing.
 * Returns the command that runs it.
 */
export function writeRecordedFlow(flow: RecordedFlow, { midlet, devices }: Names): string {
  const folder = midlet && statSync(midlet, { throwIfNoEntry: false })?.isDirectory() ? midlet : '.';
  for (const { id } of flow.profiles) {
    if (!/^\w[\w.+-]*$/.test(id)) throw new InputError(`${JSON.stringify(id)} is not the id of a handset`);
  }
  const { seed, cpu, entry, bundle, settings } = flow;
  const name = freeName(folder, flow.name);
  const outputs: Output[] = [];
  const add = (file: string, data: string | Uint8Array): string => {
    const path = join(folder, file);
    outputs.push({ path, data, isOwn: () => false });
    return path;
  };

  const [device, secondDevice] = flow.profiles.map((used, phone) => {
    const known = devices.find(({ profile }) => [used.id, baseIdOf(used.id)].includes(profile.id));
    const isOwnFile = known !== undefined && known.spec !== known.profile.id;
    const named = isOwnFile ? known.profile : deviceNamed(used.id, DEVICES);
    // A handset that has not grown has run just as the one that its id names.
    const ran = { ...used, growth: flow.hasGrown ? used.growth : named?.growth };
    if (named && isDeepStrictEqual({ growth: undefined, ...profileWith(named, settings, DEVICES) }, ran)) {
      return isOwnFile ? known.spec : used.id;
    }
    return add(`${name}${phone === 0 ? '' : '-second'}.device.json`, `${JSON.stringify(used, null, 2)}\n`);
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
  const steps = stepsOfLog(log, flow.until, ['phone-1', 'phone-2']);

  // A dropped game lies only in the library, so the flow gets a copy.
  const copies = bundle ? [add(`${name}.jar`, bundle.jar), bundle.jad && add(`${name}.jad`, bundle.jad)] : [];
  const setup = {
    ...settings,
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
  return `softkey test ${quoted(path)}`;
}
