// Makes Pong's resources. Run: node tools/dev/run.js tools/dev/art/pong/generate.ts
import { writeResources } from '../kit/index';
import { balls, bricks, bursts, capsules, paddles } from './pieces';
import { beam, floors, icon, logo, plating, post } from './scenery';
import { monochrome } from './shading';
import { sounds } from './sounds';

const FOLDER = 'midlets/pong/res';
const MONO_SIZE = 14;

const painters = { balls, beam, bricks, bursts, capsules, floors, logo, paddles, plating, post };

for (const size of [12, MONO_SIZE, 16, 22]) {
  for (const [name, paint] of Object.entries(painters)) {
    // A capsule's sign needs a black ground.
    const threshold = paint === capsules ? 0.75 : 0.42;
    const picture = size === MONO_SIZE ? monochrome(paint(size), threshold) : paint(size);
    writeResources(`${FOLDER}/${size}`, { [`${name}.png`]: picture });
  }
}
writeResources(FOLDER, { 'icon.png': icon() });
writeResources(`${FOLDER}/sounds`, sounds());
