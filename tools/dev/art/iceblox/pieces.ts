import { Picture } from '../kit/index';
import { BLACK, LIGHT, on, sketch, symmetric } from './one-bit';

export const ICE = sketch(`
  .#############..
  ###############.
  ####x##x#######.
  ###x##x######x#.
  ##x##x#########.
  ####x########x#.
  ###x###########.
  ##x##########x#.
  ###############.
  #############x#.
  ##########x####.
  #########x###x#.
  ###############.
  ###x#x#x#x#x#x#.
  .#############..
  ................`);

const COIN = sketch(`
  ...xxxxx...
  ..x#####x..
  .x###x###x.
  x###xxxx##x
  x##x#x####x
  x###xxx###x
  x####x#x##x
  x##xxxx###x
  .x###x###x.
  ..x#####x..
  ...xxxxx...`);

const ROCK = sketch(`
  ......####......
  ....##xxxx##....
  ...#x####x#x#...
  ..#x####x#xxx#..
  ..#####x#xx#x#..
  .#x###x#xxxxxx#.
  .####x#xx#xx#x#.
  #x##x#xxx#xxxx#.
  ###x#x#xx#xxxxx#
  #x#x#xxx#x##x#x#
  ##x#xx#x#xxx#xx#
  #x#xxxx#xxxxxxx#
  #xxx#xx#xx#xxx#.
  .#xxxx#xxxxxx#..
  ..###########...
  ................`);

const CRACKS = sketch(`
  ........x.......
  .......x........
  .......x.....x..
  x.......x...x...
  .xx.....x..x....
  ...x...x..x.....
  ....xx.xxx......
  ......xx........
  .....x..xx......
  ....x...x.xx..x.
  ..xx....x...xx..
  .x.....x........
  x......x........
  ........x.......
  ........x.......
  ................`);

const SHARDS = sketch(`
  .##......#...##.
  ###.....##...###
  #.............#.
  ................
  ................
  ................
  ##..............
  .#............##
  ..............#.
  ................
  ................
  ................
  .#............#.
  ###....##....###
  .##....#.....##.
  ................`);

const FLAME_BASE = symmetric(`
  ..######
  .#######
  .#######
  .#######
  .#######
  ..######
  ...#####
  .....###`);

const FLAME_TIPS = [
  `........#.......
   .......##.......
   ......###...#...
   ..#...####..#...
   ..#..#####.##...
   ..##.########...
   ..###########...
   ..############..`,
  `.....#..........
   .....##....#....
   .....###........
   .....####....#..
   ...#.#####..##..
   ..##.######.##..
   ..############..
   ..############..`,
  `...#......#.....
   .........##.....
   ........###.....
   ....#..####.....
   ...##.#####..#..
   ...#########.#..
   ..############..
   ..############..`,
];

const EYES = symmetric('xx... .xxx. .x#x. .xxx. ..... ...xx');
const SPARKS = [
  '...#. ..... ..#.. .##.. .###. .###.',
  '.#...... ....#... ...##... ...###.# .#.###.. .######. ######## ######## .######.',
];

const DIGITS: Record<string, string> = {
  0: '.xx. x..x x..x x..x x..x x..x .xx.',
  1: '..x. .xx. ..x. ..x. ..x. ..x. .xxx',
  5: 'xxxx x... xxx. ...x ...x x..x .xx.',
};

const cell = (figure: Picture, x: number, y: number): Picture => new Picture(16, 16).with(figure, x, y);

function bonus(digits: string): Picture {
  const figure = digits
    .split('')
    .reduce((row, digit, i) => row.with(sketch(DIGITS[digit]), 5 * i), new Picture(5 * digits.length - 1, 7));
  return on(LIGHT, figure.centredIn(16, 16));
}

export function pieces(): Record<string, Picture> {
  const frozen = ICE.map(() => LIGHT)
    .with(COIN.outlined(BLACK), 1, 1)
    .with(COIN, 2, 2);
  const wideCracks = CRACKS.with(CRACKS, 1, 0).with(CRACKS, 0, 1);
  const sparks = SPARKS.map(sketch).flatMap((spark, size) => {
    const placed = cell(spark, (16 - spark.width) >> 1, 15 - spark.height);
    return [placed, placed.flipped()].map((frame, i) => [`spark-${size}-${i}`, frame]);
  });
  return {
    empty: cell(sketch('#'), 15, 15),
    ice: ICE,
    coin: frozen,
    rock: ROCK,
    'ice-crack-0': ICE.with(CRACKS),
    'ice-crack-1': ICE.with(wideCracks),
    'ice-crack-2': SHARDS,
    'coin-crack-0': frozen.with(CRACKS),
    'coin-crack-1': frozen.with(wideCracks).with(COIN, 2, 2),
    'coin-crack-2': SHARDS.with(COIN, 2, 2),
    ...Object.fromEntries(
      FLAME_TIPS.map((tip, i) => [`flame-${i}`, cell(sketch(tip), 0, 0).with(FLAME_BASE, 0, 8)]),
    ),
    ...Object.fromEntries(sparks),
    eyes: on(LIGHT, cell(EYES, 3, 8)),
    'bonus-50': bonus('50'),
    'bonus-100': bonus('100'),
  };
}
