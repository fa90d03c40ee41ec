import { Canvas, canvasViewOf } from '#api/javax/microedition/lcdui/Canvas';
import { GameCanvas } from '#api/javax/microedition/lcdui/game/GameCanvas';
import type { Graphics } from '#api/javax/microedition/lcdui/Graphics';
import { within } from '#api/javax/microedition/media/arguments';
import { Playback } from '#api/javax/microedition/media/playback';
import { reduceColour } from '#gfx/depth';
import { type Blocking, type Clip, type Phone, currentPhone } from '#kernel';
import { type BackgroundMusic, type SoundEffect, clipOf } from './sounds';

const { UP, DOWN, LEFT, RIGHT, FIRE, GAME_A, GAME_B, GAME_C, GAME_D } = Canvas;
/** The game actions by their bits in the key state. */
const KEY_BITS = [UP, DOWN, LEFT, RIGHT, FIRE, GAME_A, GAME_B, GAME_C, GAME_D];
const MAX_EFFECTS = 4;

class GameVoices {
  readonly music: Playback;
  readonly effects: { readonly playback: Playback; priority: number }[];

  constructor(phone: Phone) {
    this.music = new Playback(phone);
    this.effects = Array.from({ length: MAX_EFFECTS }, () => ({
      playback: new Playback(phone),
      priority: 0,
    }));
  }
}

function play(playback: Playback, clip: Clip, loops: number): void {
  playback.load(playback.speaker.share(clip));
  playback.restart(loops);
}

/** A Canvas for a game loop, with a buffer, keys that can be polled, and sound. */
export abstract class GameScreen extends GameCanvas {
  static readonly UP_KEY = 1;
  static readonly DOWN_KEY = 2;
  static readonly LEFT_KEY = 4;
  static readonly RIGHT_KEY = 8;
  static readonly FIRE_KEY = 16;
  static readonly GAME_A_KEY = 32;
  static readonly GAME_B_KEY = 64;
  static readonly GAME_C_KEY = 128;
  static readonly GAME_D_KEY = 256;
  static readonly VOLUME_MIN = 0;
  static readonly VOLUME_MAX = 100;
  static readonly PRIORITY_MIN = 0;
  static readonly PRIORITY_MAX = 100;

  readonly #voices = currentPhone().service(GameVoices);
  #graphics: Graphics | null = null;

  constructor() {
    super(false);
    canvasViewOf(this).onHidden = () => this.#stopEffects();
  }

  static getDisplayColor(color: number): number {
    return reduceColour(within(color, 0, 0xffffff, 'colour'), currentPhone().profile.screen.bits) & 0xffffff;
  }

  /** Unlike a GameCanvas, it has only one Graphics, which keeps its colour, font and clip. */
  protected override getGraphics(): Graphics {
    return (this.#graphics ??= super.getGraphics());
  }

  override getKeyStates(): number {
    const states = super.getKeyStates();
    return KEY_BITS.reduce((bits, action, bit) => bits | (((states >> action) & 1) << bit), 0);
  }

  /** Without events, keys show only in `getKeyStates`. */
  enableKeyEvents(enabled: boolean): void {
    canvasViewOf(this).suppressedKeys = enabled ? 'none' : 'all';
  }

  override paint(_g: Graphics): Blocking<void> {}

  soundEffectsSupported(): boolean {
    return true;
  }

  backgroundMusicSupported(): boolean {
    return true;
  }

  getMaxSoundsSupported(): number {
    return MAX_EFFECTS;
  }

  /**
   * An effect is heard only while this screen is shown. If all voices are busy, it replaces the effect of the
   * lowest priority, unless that is higher than its own.
   */
  playSoundEffect(se: SoundEffect, volume: number, priority: number): void {
    const clip = clipOf(se);
    if (!canvasViewOf(this).isShown) return;
    const { effects } = this.#voices;
    const voice =
      effects.find(({ playback }) => !playback.playing) ??
      effects.reduce((a, b) => (b.priority < a.priority ? b : a));
    if (voice.playback.playing && voice.priority > priority) return;
    voice.priority = priority | 0;
    voice.playback.adjust({ gain: Math.max(0, Math.min(1, (volume | 0) / GameScreen.VOLUME_MAX)) });
    play(voice.playback, clip, 1);
  }

  stopAllSoundEffects(): void {
    this.#stopEffects();
  }

  #stopEffects(): void {
    for (const { playback } of this.#voices.effects) playback.stop();
  }

  /** Null only stops the music. */
  playBackgroundMusic(bgm: BackgroundMusic | null, loop: boolean): void {
    if (bgm === null) this.#voices.music.stop();
    else play(this.#voices.music, clipOf(bgm), loop ? Infinity : 1);
  }
}
