import { COIN, type Direction, EMPTY, ICE, type Tile, distance, neighbour } from './field';
import { type Dice, Flame } from './flame';
import { type Level, layoutOf } from './levels';
import { Mover } from './mover';

export const TICK_MS = 60;
export const PENGUIN_SPEED = 16;
export const BLOCK_SPEED = 32;
export const PUSH_TICKS = 3;
export const CRUSH_TICKS = 6;
export const REKINDLE_TICKS = 80;
export const BONUS_TICKS = 16;
export const FLAME_POINTS = 50;
export const COIN_POINTS = 100;
/** No flame lights closer to the penguin than this many steps. */
const SAFE_DISTANCE = 3;

export interface Block {
  readonly tile: Tile;
  readonly mover: Mover;
}

/** Points that have just been won, and where. */
export interface Bonus {
  readonly points: number;
  readonly x: number;
  readonly y: number;
  age: number;
}

export interface WorldListener {
  tileChanged(cell: number, tile: Tile): void;
  pushed(): void;
  scored(points: number): void;
}

/** One level in play. */
export class World {
  readonly tiles: Tile[];
  penguin: Mover;
  flames: Flame[] = [];
  /** The block that slides. It is not among the tiles meanwhile. */
  block: Block | null = null;
  /** The cell that the penguin is crushing. */
  crushing: number | null = null;
  /** The ticks until the penguin has finished a push or a crush. */
  effort = 0;
  bonuses: Bonus[] = [];
  coins: number;
  isBurnt = false;

  readonly #level: Level;
  readonly #start: number;
  readonly #vents: readonly number[];
  readonly #dice: Dice;
  readonly #listener: WorldListener;
  #untilFlame = 0;

  constructor(level: Level, dice: Dice, listener: WorldListener) {
    ({ tiles: this.tiles, start: this.#start, vents: this.#vents } = layoutOf(level));
    this.#level = level;
    this.#dice = dice;
    this.#listener = listener;
    this.coins = this.tiles.filter((tile) => tile === COIN).length;
    this.penguin = new Mover(this.#start);
    this.flames = this.#vents.map((vent) => new Flame(vent));
  }

  /** Moves everything on. Returns whether the penguin began to act on `wish`. */
  tick(wish: Direction | null): boolean {
    const acted = this.#movePenguin(wish);
    if (this.block !== null) this.#slide(this.block);
    for (const flame of this.flames) {
      flame.chase(this.penguin.target, this.tiles, this.#level, this.#dice);
      if (flame.kindling === 0 && this.coins > 0 && flame.touches(this.penguin)) this.isBurnt = true;
    }
    if (this.flames.length < this.#vents.length && --this.#untilFlame <= 0) this.#rekindle();
    if (this.bonuses.length > 0) this.ageBonuses();
    return acted;
  }

  ageBonuses(): void {
    this.bonuses = this.bonuses.filter((bonus) => ++bonus.age < BONUS_TICKS);
  }

  /** After a burn, the blocks stay as they are and the flames go out for a while. */
  revive(): void {
    this.flames = [];
    this.bonuses = [];
    while (this.block !== null) this.#slide(this.block);
    this.penguin = new Mover(this.tiles[this.#start] === EMPTY ? this.#start : this.penguin.cell);
    this.crushing = null;
    this.effort = this.#untilFlame = 0;
    this.isBurnt = false;
  }

  #movePenguin(wish: Direction | null): boolean {
    const { penguin } = this;
    if (this.effort > 0) {
      if (--this.effort === 0 && this.crushing !== null) this.#crush(this.crushing);
      return false;
    }
    const acted = !penguin.isMoving && wish !== null && this.#act(wish);
    if (penguin.isMoving) penguin.advance(PENGUIN_SPEED);
    return acted;
  }

  #act(direction: Direction): boolean {
    const cell = neighbour(this.penguin.cell, direction);
    const tile = this.tiles[cell];
    this.penguin.direction = direction;
    if (tile === EMPTY) {
      if (cell === this.block?.mover.target) return false;
      this.penguin.head(direction, cell);
    } else if (tile === ICE || tile === COIN) {
      if (this.block !== null) return false;
      this.#push(cell, tile, direction);
    }
    return true;
  }

  #push(cell: number, tile: Tile, direction: Direction): void {
    const beyond = neighbour(cell, direction);
    this.#listener.pushed();
    if (this.tiles[beyond] !== EMPTY) {
      this.crushing = cell;
      this.effort = CRUSH_TICKS;
      return;
    }
    this.effort = PUSH_TICKS;
    this.#set(cell, EMPTY);
    this.block = { tile, mover: new Mover(cell) };
    this.block.mover.head(direction, beyond);
  }

  #crush(cell: number): void {
    if (this.tiles[cell] === COIN) {
      this.coins--;
      this.#score(COIN_POINTS, new Mover(cell));
    }
    this.#set(cell, EMPTY);
    this.crushing = null;
  }

  #slide({ tile, mover }: Block): void {
    mover.advance(BLOCK_SPEED);
    const next = neighbour(mover.cell, mover.direction);
    const stops = !mover.isMoving && this.tiles[next] !== EMPTY;
    for (const flame of this.flames) {
      if (flame.touches(mover) || (stops && flame.target === mover.cell)) this.#quench(flame);
    }
    if (stops) {
      this.block = null;
      this.#set(mover.cell, tile);
    } else if (!mover.isMoving) {
      mover.head(mover.direction, next);
    }
  }

  #quench(flame: Flame): void {
    this.flames = this.flames.filter((other) => other !== flame);
    this.#untilFlame = REKINDLE_TICKS;
    this.#score(FLAME_POINTS, flame);
  }

  #rekindle(): void {
    const vent = this.#vents[this.#dice(this.#vents.length)];
    const isTaken = this.tiles[vent] !== EMPTY || this.flames.some((flame) => flame.cell === vent);
    if (isTaken || distance(vent, this.penguin.target) < SAFE_DISTANCE) return;
    this.flames.push(new Flame(vent));
    this.#untilFlame = REKINDLE_TICKS / 2;
  }

  #score(points: number, { x, y }: Mover): void {
    this.bonuses.push({ points, x, y, age: 0 });
    this.#listener.scored(points);
  }

  #set(cell: number, tile: Tile): void {
    this.tiles[cell] = tile;
    this.#listener.tileChanged(cell, tile);
  }
}
