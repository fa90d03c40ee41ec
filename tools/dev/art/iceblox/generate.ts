// Draws Iceblox's bitmaps: node tools/dev/run.js tools/dev/art/iceblox/generate.ts
import { writeResources } from '../kit/index';
import { icons } from './icons';
import { logo } from './logo';
import { BLACK, bitmapFile, on } from './one-bit';
import { penguins } from './penguin';
import { pieces } from './pieces';

const AVOCADO = 0xa4b86c;

const poses = penguins();

writeResources('midlets/iceblox/res', {
  'game.bin': bitmapFile({ ...poses, ...pieces(), logo: logo() }),
  'launcher.bin': bitmapFile(icons(poses['down-0'])),
  'icon.png': on(BLACK, poses['right-1'].centredIn(20, 20)).map((colour) => colour & AVOCADO),
});
