// A player who knows the game's pictures, looks at the screen and presses buttons.
import {
  CELLS,
  COIN,
  DIRECTIONS,
  EMPTY,
  ICE,
  ROCK,
  columnOf,
  distance,
  neighbour,
  rowOf,
} from '../../../midlets/iceblox/rules/field';
import { LIGHT } from '../../../tools/dev/art/iceblox/one-bit';
import { penguins } from '../../../tools/dev/art/iceblox/penguin';
import { pieces } from '../../../tools/dev/art/iceblox/pieces';

const KEYS = ['LEFT', 'UP', 'RIGHT', 'DOWN'];
const PENGUIN = 'penguin';

function signature(isLight) {
  let hash = 0;
  for (let i = 0; i < 256; i++) hash = (hash * 31 + (isLight(i & 15, i >> 4) ? 1 : 0)) | 0;
  return hash;
}

const [tiles, poses] = [pieces(), penguins()];
const KNOWN = new Map(
  [
    [tiles.empty, EMPTY],
    [tiles.ice, ICE],
    [tiles.coin, COIN],
    [tiles.rock, ROCK],
    ...KEYS.map((key) => [poses[`${key.toLowerCase()}-0`], PENGUIN]),
  ].map(([picture, meaning]) => [signature((x, y) => picture.at(x, y) === LIGHT), meaning]),
);

/** What each cell shows. One that cannot be told, as where a flame is, is undefined. */
export function readField({ pixels, width }) {
  return Array.from({ length: CELLS }, (_, cell) => {
    const corner = 16 * (rowOf(cell) * width + columnOf(cell));
    return KNOWN.get(signature((x, y) => (pixels[corner + y * width + x] & 0xffffff) !== 0));
  });
}

export const penguinIn = (field) => field.indexOf(PENGUIN);

/** The first step of the cheapest way to a coin. Ice takes time, and cells near a flame cost more. */
function nextStep(field) {
  const start = penguinIn(field);
  const hot = field.flatMap((seen, cell) => (seen === undefined ? [cell] : []));
  const heat = (cell) => hot.reduce((sum, flame) => sum + ([200, 40, 8, 2][distance(flame, cell)] ?? 0), 0);
  const best = new Map([[start, { cost: 0, first: null }]]);
  const open = [start];
  while (open.length > 0) {
    const cell = open.sort((a, b) => best.get(b).cost - best.get(a).cost).pop();
    const { cost, first } = best.get(cell);
    if (field[cell] === COIN) return first;
    for (const way of DIRECTIONS) {
      const next = neighbour(cell, way);
      if (next < 0 || field[next] === ROCK) continue;
      const isBlock = field[next] === ICE || field[next] === COIN;
      const total = cost + (isBlock ? 2 + heat(cell) : 1 + heat(next) / (first === null ? 1 : 3));
      if (total >= (best.get(next)?.cost ?? Infinity)) continue;
      best.set(next, { cost: total, first: first ?? way });
      open.push(next);
    }
  }
  return null;
}

/** Plays until a text shows, and tries a level again after a game is over. Gives all the texts that it saw. */
export async function playUntil(phone, goal, limit = 30 * 60_000) {
  const seen = new Set();
  while (!seen.has(goal) && phone.time < limit) {
    const { text } = phone.view;
    for (const each of text) seen.add(each);
    const field = readField(phone.picture);
    const isCovered = text.some((each) => /^Free|cleared|Over/.test(each));
    const way = isCovered || penguinIn(field) < 0 ? null : nextStep(field);
    if (text.includes('Game Over')) await phone.press('FIRE');
    else if (way === null) await phone.wait(isCovered ? '300ms' : '60ms');
    else await phone.steps([{ press: KEYS[way] }, { wait: '90ms' }]);
  }
  return seen;
}
