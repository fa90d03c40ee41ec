// Runs random programs on real Java and on the built Softkey, and compares: npm run compare-java [SEED [COUNT]]
import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { randomPrograms } from './random-program';
import { LAUNCHER, Workshop, filesIn, jarOf, midletAttributes } from './workshop';

const [firstSeed = 100, count = 100] = process.argv.slice(2).map(Number);
const workshop = new Workshop();
try {
  const source = workshop.folder();
  writeFileSync(join(source, 'Main.java'), randomPrograms(firstSeed, count));
  for (const target of ['1.1', '1.4'] as const) {
    const classes = workshop.compile([source, LAUNCHER], target);
    const jar = join(workshop.folder(), 'random.jar');
    writeFileSync(jar, await jarOf(filesIn(classes), midletAttributes('Random', 'Launcher')));
    const run = ['dist/softkey.cjs', 'run', jar, '--headless', '--for', '1h'];
    const actual = execFileSync(process.execPath, run, { encoding: 'utf8' }).split('\n');
    const wrong = workshop
      .runOnJava(classes, 'Main')
      .split('\n')
      .filter((line, index) => line !== actual[index]);
    for (const line of wrong) console.error(`Softkey differs from Java's ${line}`);
    console.log(`Target ${target}: ${count - wrong.length} of ${count} programs agree with Java`);
    if (wrong.length > 0) process.exitCode = 1;
  }
} finally {
  workshop.close();
}
