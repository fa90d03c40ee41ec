import { Picture } from '../kit/index';
import { LIGHT, on, sketch, symmetric } from './one-bit';

const FRONT = symmetric(`
  .....###
  ....#xxx
  ...#x##x
  ...##x#x
  ...####x
  ...#xxx#
  ..#xxx##
  .#xxxxxx
  #xxx####
  #x#x####
  .##x####
  ..#x####
  ..#x####
  ...#x###`);

const BACK = symmetric(`
  .....###
  ....#xxx
  ...#xxxx
  ...#xxxx
  ...#xxxx
  ...#xxxx
  ..#xxxxx
  .#xxxxxx
  #xxxxxxx
  #x#xxxxx
  .##xxxxx
  ..#xxxxx
  ..#xxx#x
  ...###x#`);

const SIDE = sketch(`
  .....#####......
  ....#xxxxx#.....
  ...#xxx####x....
  ...#xx###x#x##..
  ...#xx#####x###.
  ...#xxx####x....
  ..#xxxxx###.....
  ..#xxxxx####....
  ..#x#xxx#####...
  .#xx#xxx#####...
  .#xx#xx######...
  .#xxx#x######...
  #xxxxx######....
  .##########.....`);

const CHEERING = symmetric(`
  .....###
  ....#xxx
  #..#x##x
  ##.##x#x
  #x#####x
  #xxxxxx#
  .#xxxx##
  ..#xxxxx
  ..#x####
  ..#x####
  ..#x####
  ..#x####
  ..#x####
  ...#x###`);

const CROSSED_EYES = symmetric('#x#x# ##x## #x#x#');
const FOOT = sketch('.### ####');
const SIDE_FOOT = sketch('##.. ####');

const cell = (body: Picture, down = 0): Picture => new Picture(16, 16).with(body, 0, down);

/** Standing, and then a waddle on each foot. */
function facing(body: Picture): Picture[] {
  const pose = (lean: number, left: number, right: number): Picture =>
    new Picture(16, 16, (x, y) => body.at(x - (y < 7 ? lean : 0), y))
      .with(FOOT, 3, 14 - left)
      .with(FOOT.flipped(), 9, 14 - right);
  return [pose(0, 0, 0), pose(1, 1, 0), pose(-1, 0, 1)];
}

export function penguins(): Record<string, Picture> {
  const right = [
    [6, 6],
    [3, 9],
    [5, 7],
  ].map(([back, front]) => cell(SIDE).with(SIDE_FOOT, back, 14).with(SIDE_FOOT, front, 14));
  const walks = { left: right.map((pose) => pose.flipped()), up: facing(BACK), right, down: facing(FRONT) };
  const cheering = facing(CHEERING)[0];
  const burnt = cheering.with(CROSSED_EYES, 3, 2);
  return {
    ...Object.fromEntries(
      Object.entries(walks).flatMap(([way, poses]) => poses.map((pose, i) => [`${way}-${i}`, pose])),
    ),
    'cheering-0': walks.down[0],
    'cheering-1': cheering,
    'burnt-0': burnt,
    'burnt-1': burnt.map((colour) => colour ^ LIGHT),
    life: on(LIGHT, symmetric('..xx .xxx .x#x .xxx xx## xx## xx## .x## .xxx xxx.')),
  };
}
