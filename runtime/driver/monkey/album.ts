import type { Picture, ScreenText } from '../session/report';
import { screenName } from './explorer';
import { type Glance, colourDistance, glanceAt, motionBetween } from './glance';

/** Two pictures of a Canvas are of one scene if their colours are this near. */
const SAME_SCENE = 0.15;
const MOST_SCENES = 100;
/** Play is taken to be under way when so many looks in a row each show a picture that is new. */
const PLAY_STREAK = 5;
/** A game that waits for each move shows no such streak, but over time so many new pictures of one scene. */
const PLAY_PICTURES = 12;
/** A change in more of the tiles than this says no more about play. */
const FULL_MOTION = 0.3;
const NOT_PLAY =
  /\b(exit|quit|sure|paused?|loading|game over|help|about|options|settings|resume|continue)\b/i;

interface Scene {
  /** Empty for a Canvas, which is known by its colours. */
  readonly name: string;
  readonly first: Glance;
  /** Whether it showed before any input. */
  readonly isOpening: boolean;
  /** How much like play its pictures were, in all. */
  liveliness: number;
  /** How many new pictures it showed while it was steered. */
  steered: number;
  best: { readonly picture: Picture; readonly score: number };
}

/** Sorts the pictures of a run into scenes, and keeps of each the one that looks most like play. */
export class Album {
  /** The hash of every picture that it was shown. */
  readonly hashes = new Set<string>();
  /** The share of the screen that changed at the last look, and whether that look showed anything new. */
  motion = 0;
  isFresh = false;
  /** Whether a Canvas has kept on showing new pictures while it was steered. */
  sawPlay = false;
  drew = false;
  readonly #scenes: Scene[] = [];
  #last: { glance: Glance; scene: Scene } | null = null;
  #streak = 0;

  get scenes(): number {
    return this.#scenes.length;
  }

  /** Whether it has seen anything but a Canvas or an Alert. */
  get sawControls(): boolean {
    return this.#scenes.some(({ name }) => /^(list|form|textbox)/.test(name));
  }

  /** The best picture of the scene that was most like play. */
  get playPicture(): Picture | undefined {
    const worth = ({ liveliness, best, isOpening }: Scene): number =>
      (liveliness + best.score) * (isOpening ? 0.3 : 1);
    return this.#scenes.toSorted((a, b) => worth(b) - worth(a))[0]?.best.picture;
  }

  add(picture: Picture, shown: ScreenText, input: 'none' | 'steering' | 'other'): void {
    const glance = glanceAt(picture);
    const isCanvas = shown.kind === 'canvas';
    const name = isCanvas ? '' : screenName(shown);
    const distance = (scene: Scene): number =>
      scene.name !== name ? Infinity : isCanvas ? colourDistance(scene.first, glance) : 0;
    let [scene] = this.#scenes
      .filter((each) => distance(each) < SAME_SCENE)
      .sort((a, b) => distance(a) - distance(b));
    scene ??= {
      name,
      first: glance,
      isOpening: input === 'none',
      liveliness: 0,
      steered: 0,
      best: { picture, score: 0 },
    };
    if (scene.first === glance && this.#scenes.length < MOST_SCENES) this.#scenes.push(scene);

    const last = this.#last;
    this.#last = { glance, scene };
    this.motion = last === null ? 1 : motionBetween(last.glance, glance);
    this.isFresh = !this.hashes.has(glance.hash);
    this.hashes.add(glance.hash);
    this.drew ||= glance.detail > 0 || !picture.pixels.every((pixel) => pixel === picture.pixels[0]);
    const goesOn = isCanvas && last !== null && colourDistance(last.glance, glance) < SAME_SCENE;
    this.#streak = goesOn && this.isFresh && input !== 'none' ? this.#streak + 1 : 0;
    if (input === 'steering' && this.#streak > 0)
      this.sawPlay ||= ++scene.steered >= PLAY_PICTURES || this.#streak >= PLAY_STREAK;

    // A menu comes back to the same few pictures, and a pause or a question stands still.
    const life =
      (Math.min(this.#streak, PLAY_STREAK) / PLAY_STREAK) * (0.3 + Math.min(this.motion, FULL_MOTION));
    const wording = isCanvas && shown.text.some((line) => NOT_PLAY.test(line)) ? 0.3 : 1;
    const looks = (0.1 + glance.detail) * wording * (isCanvas ? 1 : shown.kind === 'alert' ? 0.1 : 0.3);
    const score = looks * (0.1 + life * (input === 'steering' ? 1 : 0.5));
    scene.liveliness += looks * life * (input === 'steering' ? 1 : 0.3);
    if (score >= scene.best.score) scene.best = { picture, score };
  }
}
