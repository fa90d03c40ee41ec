// Runs random programs on real Java and on Softkey, and compares: npm run compare-java [SEED [COUNT]]
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Session } from '#driver/session/session';
import { PASSES } from '#jvm/passes/pipeline';
import { nodeHost } from '#tools/node/node-host';
import { setUp } from '#tools/node/open-device';
import { loadMidlet } from '#tools/node/open-midlet';
import { COMPILER_MODES, applyMode } from './compiler-modes';
import { randomPrograms } from './random-program';
import { LAUNCHER, Toolchain, filesIn, jarOf, midletAttributes } from './toolchain';

const BATCH = 25;
const HOUR_MS = 3_600_000;
/** Each batch takes the next of these. The programs are short, so only an impatient compiler sees much of them. */
const TURNS = [
  ['1.1', 'impatient'],
  ['1.4', 'impatient'],
  ['1.4', 'no assumptions'],
  ['1.1', 'baseline'],
  ['1.4', 'baseline, no assumptions'],
  ['1.1', 'default'],
  ['1.1', 'webassembly'],
  ['1.4', 'webassembly, no assumptions'],
] as const;

const [firstSeed = 100, count = 200] = process.argv.slice(2).map(Number);
const firings = new Map(['baseline', ...Object.keys(PASSES), 'webassembly'].map((name) => [name, 0]));

async function runOnSoftkey(jar: string, mode: keyof typeof COMPILER_MODES): Promise<string> {
  let out = '';
  const { suite, profile } = await setUp(await loadMidlet(jar), { device: 'nokia-6300' });
  const session = await Session.start({
    phones: [{ suite, profile, host: nodeHost({ print: (text) => void (out += text) }) }],
  });
  applyMode(session.kernel, {
    ...COMPILER_MODES[mode],
    onPass: (name, places) => firings.set(name, firings.get(name)! + places),
  });
  await session.advance(HOUR_MS);
  for (const { stack } of session.handsets[0].errors) console.error(stack);
  return out;
}

const toolchain = new Toolchain();
let wrong = 0;
try {
  for (let done = 0; done < count; done += BATCH) {
    const [target, mode] = TURNS[(done / BATCH) % TURNS.length];
    const source = toolchain.folder();
    writeFileSync(join(source, 'Main.java'), randomPrograms(firstSeed + done, Math.min(BATCH, count - done)));
    const classes = toolchain.compile([source, LAUNCHER], target);
    const jar = join(toolchain.folder(), 'random.jar');
    writeFileSync(jar, await jarOf(filesIn(classes), midletAttributes('Random', 'Launcher')));
    const actual = (await runOnSoftkey(jar, mode)).split('\n');
    const differing = toolchain
      .runOnJava(classes, 'Main')
      .trimEnd()
      .split('\n')
      .filter((line, index) => line !== actual[index]);
    for (const line of differing)
      console.error(`With target ${target} and mode "${mode}", Softkey differs from Java's ${line}`);
    wrong += differing.length;
  }
} finally {
  toolchain.close();
}
for (const [name, places] of firings) console.log(`${name} changed ${places} places`);
console.log(`${count - wrong} of ${count} programs agree with Java`);
process.exitCode = wrong > 0 ? 1 : 0;
