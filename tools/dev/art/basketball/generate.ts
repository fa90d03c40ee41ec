// Makes Basketball's resources. Run: node tools/dev/run.js tools/dev/art/basketball/generate.ts
import { writeResources } from '../kit/index';
import { baskets, bricks, court, crowd, shadow, surround } from './arena';
import { BLUE, INK, RED, sheet } from './athletes';
import { ball, spinningBall } from './ball';
import { lettering } from './lettering';
import { sounds } from './sounds';
import { splash } from './splash';

const FOLDER = 'midlets/basketball/res';

writeResources(FOLDER, {
  'ball.png': spinningBall(),
  'baskets.png': baskets(),
  'blue.png': sheet(BLUE),
  'bricks.png': bricks(),
  'cheering.png': crowd(true),
  'court.png': court(),
  'icon.png': ball(21, 0),
  'points.png': lettering('+2', 0xffe048).outlined(INK),
  'red.png': sheet(RED),
  'shadow.png': shadow(),
  'splash.png': splash(),
  'surround.png': surround(),
});
writeResources(`${FOLDER}/sounds`, sounds());
