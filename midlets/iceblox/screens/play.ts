import { Graphics, Spotlet } from 'softkey/palm';
import type { Records } from '../records';
import { Campaign, LEVEL_POINTS } from '../rules/campaign';
import { World } from '../rules/world';
import { Steering, directionOf } from '../steering';
import type { Art } from '../view/art';
import { FIELD_HEIGHT, buildBackground, setBackground } from '../view/storage';
import { drawDialog, isOnButton } from '../view/text';
import { type Mood, drawEnding, drawScene, drawStatus, middleOf } from '../view/scene';
import { CANCEL, CONFIRM, type Screen } from './screen';

/** How long each phase that passes by itself lasts, in ticks. */
const INTRO_TICKS = 25;
const BURN_TICKS = 20;
const CHEER_TICKS = 16;
const CLEARED_TICKS = 45;

type Phase = 'intro' | 'playing' | 'paused' | 'burnt' | 'cleared' | 'over' | 'won';

/** A game, from its first level to its end. */
export class Play implements Screen {
  readonly #art: Art;
  readonly #records: Records;
  readonly #leave: () => void;
  #campaign: Campaign;
  #world!: World;
  #steering = new Steering();
  #phase: Phase = 'intro';
  #ticks = 0;
  /** The field waits for the player as soon as it is next in play. */
  #isInterrupted = false;

  constructor(campaign: Campaign, art: Art, records: Records, leave: () => void) {
    this.#campaign = campaign;
    this.#art = art;
    this.#records = records;
    this.#leave = leave;
  }

  enter(): void {
    const { level, stage } = this.#campaign;
    this.#world = new World(level, (bound) => (Math.random() * bound) | 0, {
      tileChanged: setBackground,
      pushed: () => Graphics.playSound(Graphics.SOUND_CLICK),
      scored: (points) => this.#score(points),
    });
    buildBackground(this.#world.tiles);
    this.#begin('intro');
    this.#draw('standing');
    this.#drawStatus();
    drawDialog(`Level ${stage + 1}`, [level.name, `Free ${this.#world.coins} coins`]);
  }

  tick(): void {
    this.#ticks++;
    if (this.#phase === 'playing') this.#play();
    else if (this.#phase === 'intro' && this.#ticks >= INTRO_TICKS) this.#begin('playing');
    else if (this.#phase === 'burnt') this.#burn();
    else if (this.#phase === 'cleared') this.#cheer();
    else if (this.#phase === 'won') drawEnding(this.#art, this.#campaign.score, this.#ticks);
  }

  keyDown(key: number): void {
    const direction = directionOf(key);
    if (direction !== undefined) {
      if (this.#phase === 'playing') this.#steering.button(direction);
    } else if (key === CONFIRM) this.#answer(true);
    else if (key === CANCEL || key === Spotlet.MENUICON) this.#answer(false);
  }

  penDown(x: number, y: number): void {
    if (this.#phase === 'playing' && y < FIELD_HEIGHT) this.#steering.penDown(x, y);
    else this.#answer(!isOnButton(1, x, y));
  }

  penMove(x: number, y: number): void {
    this.#steering.penMove(x, y);
  }

  penUp(): void {
    this.#steering.penUp();
  }

  interrupt(): void {
    this.#records.offer(this.#campaign);
    this.#isInterrupted = true;
  }

  #answer(yes: boolean): void {
    const phase = this.#phase;
    this.#isInterrupted = false;
    if (phase === 'playing') this.#pause();
    else if (phase === 'intro' || (phase === 'paused' && yes)) this.#begin('playing');
    else if (phase === 'over' && yes) {
      this.#campaign = new Campaign(this.#campaign.stage);
      this.enter();
    } else if (phase === 'paused' || phase === 'over' || phase === 'won') {
      this.#records.offer(this.#campaign);
      this.#leave();
    }
  }

  #begin(phase: Phase): void {
    this.#phase = phase;
    this.#ticks = 0;
    this.#steering = new Steering();
  }

  #pause(): void {
    this.#begin('paused');
    drawDialog('Paused', [this.#campaign.level.name], 'Resume', 'Quit');
  }

  #play(): void {
    if (this.#isInterrupted) return this.#pause();
    const world = this.#world;
    const { x, y } = world.penguin;
    if (world.tick(this.#steering.wish(middleOf(x), middleOf(y)))) this.#steering.used();
    this.#draw('standing');
    if (world.coins === 0) {
      world.flames = [];
      this.#begin('cleared');
    } else if (world.isBurnt) {
      Graphics.playSound(Graphics.SOUND_ERROR);
      this.#campaign.lives--;
      this.#drawStatus();
      this.#begin('burnt');
    }
  }

  #burn(): void {
    this.#draw('burnt');
    if (this.#ticks < BURN_TICKS) return;
    if (this.#campaign.lives > 0) {
      this.#world.revive();
      return this.#begin('playing');
    }
    this.#records.offer(this.#campaign);
    this.#begin('over');
    drawDialog('Game Over', [`Score ${this.#campaign.score}`], 'Try again', 'Quit');
  }

  #cheer(): void {
    if (this.#ticks <= CHEER_TICKS) {
      this.#world.ageBonuses();
      this.#draw('cheering');
    }
    if (this.#ticks === CHEER_TICKS) {
      Graphics.playSound(Graphics.SOUND_STARTUP);
      drawDialog('Level cleared', [`${LEVEL_POINTS} points`]);
    }
    if (this.#ticks < CLEARED_TICKS) return;
    this.#campaign.clearLevel();
    this.#records.offer(this.#campaign);
    if (this.#campaign.isWon) this.#begin('won');
    else this.enter();
  }

  #score(points: number): void {
    Graphics.playSound(Graphics.SOUND_CONFIRMATION);
    this.#campaign.score += points;
    this.#drawStatus();
  }

  #draw(mood: Mood): void {
    drawScene(this.#art, this.#world, mood, this.#ticks);
  }

  #drawStatus(): void {
    drawStatus(this.#art, this.#campaign);
  }
}
