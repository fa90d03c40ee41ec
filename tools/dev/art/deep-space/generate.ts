// Writes the resources of Deep Space 2: node tools/dev/run.js tools/dev/art/deep-space/generate.ts
import { WAVE_HALF_WIDTHS } from '../../../../midlets/deep-space/rules/weapons';
import { Picture, writeResources } from '../kit/index';
import { EFFECTS } from './effects';
import * as enemies from './enemies';
import { logo } from './logo';
import * as music from './music';
import * as scenery from './scenery';
import { bullets, exhaust, items, ships, spareShip, waves } from './ships';

const firstShip = new Picture(ships.width / 4, ships.height).with(ships);

writeResources('midlets/deep-space/res', {
  'icon.png': new Picture(32, 32)
    .with(scenery.nebula, -40, -40)
    .with(
      exhaust.map((colour, x) => (x < 7 ? colour : null)),
      12,
      22,
    )
    .with(firstShip, 4, 3),
  'logo.png': logo(2),
  'logo-large.png': logo(4),
  'ships.png': ships,
  'ships-large.png': ships.scaled(2),
  'spare-ship.png': spareShip,
  'exhaust.png': exhaust,
  'exhaust-large.png': exhaust.scaled(2),
  'bullets.png': bullets,
  'waves.png': waves(WAVE_HALF_WIDTHS),
  'items.png': items,
  'green.png': enemies.green,
  'red.png': enemies.red,
  'ufo.png': enemies.ufo,
  'mothership.png': enemies.mothership,
  'plasma.png': enemies.plasma,
  'flame.png': enemies.flame,
  'spark.png': enemies.spark,
  'explosion.png': enemies.explosion,
  'nebula.png': scenery.nebula,
  'stars.png': scenery.stars,
  'planet.png': scenery.planet,
  'sea.png': scenery.sea,
  'islands.png': scenery.islands,
  'low-clouds.png': scenery.lowClouds,
  'high-clouds.png': scenery.highClouds,
  'hive.png': scenery.hive,
  'title.mid': music.title,
  'level-1.mid': music.starField,
  'level-2.mid': music.cloudWorld,
  'level-3.mid': music.theHive,
  'over.mid': music.gameOver,
  'won.mid': music.victory,
  ...EFFECTS,
});
