// Plays every JAR under a folder in each of the compiler's modes, and compares the runs. It also counts
// where each pass fires. Usage: npm run compare-tiers FOLDER [SECONDS [MODE...]]
import { createHash } from 'node:crypto';
import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { survey } from '#driver/monkey/survey';
import { Session } from '#driver/session/session';
import { InputError } from '#kernel';
import { nodeHost } from '#tools/node/node-host';
import { setUp } from '#tools/node/open-device';
import { loadMidlet } from '#tools/node/open-midlet';
import { COMPILER_MODES, type CompilerMode, applyMode } from './compiler-modes';

/** Every frame's time is compared, and the pixels of one in this many. */
const FRAMES_PER_PICTURE = 8;

const modes: Readonly<Record<string, CompilerMode>> = COMPILER_MODES;
const [folder, seconds = '20', ...chosen] = process.argv.slice(2);
const titles = chosen.length > 0 ? chosen : Object.keys(modes);
const firings = new Map<string, { places: number; jars: Set<string> }>();

async function digestOf(path: string, mode: CompilerMode): Promise<string> {
  const hash = createHash('sha1');
  const { suite, profile } = await setUp(await loadMidlet(path), {});
  const host = nodeHost({ print: (text) => void hash.update(text) });
  const session = await Session.start({
    phones: [
      { suite, profile, host, profiling: mode.profiles, coverage: mode.covers ? new Set() : undefined },
    ],
  });
  const onPass = (name: string, places: number): void => {
    const firing = firings.get(name) ?? { places: 0, jars: new Set() };
    if (places > 0) firings.set(name, { places: firing.places + places, jars: firing.jars.add(path) });
  };
  applyMode(session.kernel, mode === COMPILER_MODES.default ? { onPass } : mode);
  const [handset] = session.handsets;
  handset.onFrame.add(() => {
    hash.update(`${handset.phone.now} ${handset.phone.heap.used}`);
    if (handset.frames % FRAMES_PER_PICTURE === 0)
      hash.update(new Uint8Array(handset.picture().pixels.buffer));
  });
  await survey(session, Number(seconds) * 1000, () => {});
  const { errors, frames, phone } = handset;
  for (const { message, stack } of errors)
    if (message.startsWith('Internal error')) console.error(`${path}: ${stack}`);
  return `${frames} frames, ${errors.length} errors, ${phone.cpu.time} ms, ${hash.update(JSON.stringify(errors)).digest('hex').slice(0, 8)}`;
}

const jars = readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter((name) =>
  name.endsWith('.jar'),
);
let [alike, different] = [0, 0];
for (const jar of jars.sort().map((name) => join(folder, name))) {
  const path = existsSync(jar.replace(/r$/, 'd')) ? jar.replace(/r$/, 'd') : jar;
  const digests = new Map<string, string>();
  try {
    for (const title of titles) digests.set(title, await digestOf(path, modes[title]));
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    continue;
  }
  if (new Set(digests.values()).size === 1) alike++;
  else console.error(`${++different}. ${path} differs:`, digests);
}
for (const [name, { places, jars }] of firings)
  console.log(`${name} changed ${places} places in ${jars.size} JARs`);
console.log(`${alike} JARs ran alike in ${titles.length} modes, and ${different} did not`);
process.exitCode = different > 0 ? 1 : 0;
