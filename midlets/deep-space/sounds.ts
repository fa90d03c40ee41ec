import { Manager, type Player, getResourceAsStream } from 'softkey/midp';
import type { Game } from './rules/game';
import type { Cue } from './rules/world';

const MUSIC_LEVEL = 90;
const JINGLES = ['over', 'won'];

/** The tune that belongs to this moment of the game. */
export function tuneOf({ phase, campaign }: Game): string {
  if (phase === 'play') return `level-${campaign!.level + 1}`;
  return phase === 'choice' ? 'title' : phase;
}

/** Each sound has one player, made when it is first needed. Different effects sound together, over the music. */
export class Sounds {
  readonly #players = new Map<string, Player>();
  #tune: string | null = null;
  #music: Player | null = null;

  effect(cue: Cue): void {
    const player = this.#player(`/${cue}.wav`, 'audio/x-wav');
    player.setMediaTime(0);
    player.start();
  }

  /** Starts a tune unless it is the present one, and resumes it if it was paused. */
  music(tune: string): void {
    if (tune === this.#tune && this.#music !== null) return;
    this.pause();
    const player = (this.#music = this.#player(`/${tune}.mid`, 'audio/midi'));
    if (tune !== this.#tune) player.setMediaTime(0);
    this.#tune = tune;
    player.setLoopCount(JINGLES.includes(tune) ? 1 : -1);
    player.getControl('VolumeControl').setLevel(MUSIC_LEVEL);
    player.start();
  }

  pause(): void {
    this.#music?.stop();
    this.#music = null;
  }

  #player(name: string, type: string): Player {
    let player = this.#players.get(name);
    if (player === undefined) {
      player = Manager.createPlayer(getResourceAsStream(name), type);
      player.prefetch();
      this.#players.set(name, player);
    }
    return player;
  }
}
