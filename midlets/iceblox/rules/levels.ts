import { COIN, EMPTY, ICE, ROCK, type Tile } from './field';

export interface Level {
  readonly name: string;
  /** Quarters of a pixel a tick. The penguin's is 16. */
  readonly flameSpeed: number;
  /** How often in a hundred turns a flame takes the way towards the penguin. */
  readonly cunning: number;
  /** `o` is ice, `$` a frozen coin, `#` a rock, `P` the penguin, and `F` the vent of a flame. */
  readonly map: string;
}

export interface Layout {
  readonly tiles: Tile[];
  readonly start: number;
  readonly vents: readonly number[];
}

const TILES: Readonly<Record<string, Tile>> = { o: ICE, $: COIN, '#': ROCK };

export function layoutOf({ map }: Level): Layout {
  const cells = map.replace(/\s/g, '').split('');
  return {
    tiles: cells.map((cell) => TILES[cell] ?? EMPTY),
    start: cells.indexOf('P'),
    vents: cells.flatMap((cell, index) => (cell === 'F' ? index : [])),
  };
}

export const LEVELS: readonly Level[] = [
  {
    name: 'First Frost',
    flameSpeed: 5,
    cunning: 40,
    map: `
      . . . . . . . . . F
      . o o . . . . o o .
      . o $ # . . # . o .
      . . . . . . . . . .
      . P . o . . $ . . #
      . . . . . . . . . .
      . o . # . . # $ o .
      . o o . . . . o o .
      . . . . . . . . . .`,
  },
  {
    name: 'Skating Rink',
    flameSpeed: 5,
    cunning: 50,
    map: `
      F . . . . . . . . F
      . . o . o o . o . .
      . # $ . . . . $ # .
      . . o . . . . o . .
      . . . . # # . . . .
      . . o . . . . o . .
      . # $ . . . . $ # .
      . . o . o o . o . .
      . . . . P . . . . .`,
  },
  {
    name: 'The Igloo',
    flameSpeed: 6,
    cunning: 55,
    map: `
      F . . . . . . . . F
      . . . o o o o . . .
      . . o o $ $ o o . .
      . o o . # # . o o .
      . o $ . . . . $ o .
      . o . . o o . . o .
      . # # . o $ . # # .
      . . . . . . . . . .
      . o . . P . . . o .`,
  },
  {
    name: 'Pack Ice',
    flameSpeed: 6,
    cunning: 60,
    map: `
      F . o . . . o . . F
      . # . o $ o . # o .
      o . . o . . . $ . .
      . $ o . # o . o # .
      . . o . . . . o . o
      o # . o . # . . $ .
      . . . $ . o . o . .
      . o # . o . . # $ .
      P . . . o . o . . F`,
  },
  {
    name: 'Four Vaults',
    flameSpeed: 7,
    cunning: 65,
    map: `
      $ o . . F . . . o $
      o # . o . . o . # o
      . . . # . . # . . .
      . o . $ o o . . o .
      F . . o . . o . . F
      . o . . o o $ . o .
      . . . # . . # . . .
      o # . o . . o . # o
      $ o . . . P . . o $`,
  },
  {
    name: 'Switchback',
    flameSpeed: 7,
    cunning: 70,
    map: `
      F . . . o . . . $ F
      . # # # o # # # o .
      . $ . . o . . . o .
      . o # # . # # # . .
      . . o $ . . $ o . F
      . . # # # . # # o .
      . o . . . o . . $ .
      . o # # # o # # # .
      P . . o $ . . o . $`,
  },
  {
    name: 'Snowflake',
    flameSpeed: 8,
    cunning: 75,
    map: `
      F . . . o . . . . F
      . $ . . # . . $ . .
      . . o . o . o . . #
      . . . o $ o . . . .
      $ # o . P . o # . $
      . . . o $ o . . . .
      . . o . o . o . . #
      . $ . . # . . $ . .
      F . . . o . . . . F`,
  },
  {
    name: 'The Furnace',
    flameSpeed: 8,
    cunning: 85,
    map: `
      $ . o . F F . o . $
      . # . o . . o . # .
      o . $ # . . # $ . o
      . o . . o o . . o .
      F . # $ . . $ # . F
      . o . . o o . . o .
      o . o # . . # o . o
      . # $ . o . . $ # .
      . . . o . P . o . .`,
  },
];
