import { Manager, type Player, System, getResourceAsStream } from 'softkey/midp';
import type { GameEvent } from './rules/game';

const JINGLES: readonly GameEvent[] = ['level', 'lost', 'won'];

/** A sound for each event, loaded when it is first heard. */
export class Sounds {
  /** MIDP 1.0 has no media API. */
  private readonly audible = System.getProperty('microedition.profiles') !== 'MIDP-1.0';
  private readonly players = new Map<GameEvent, Player>();

  play(event: GameEvent): void {
    if (!this.audible) return;
    const player = this.players.get(event) ?? this.load(event);
    player.stop();
    player.setMediaTime(0);
    player.start();
  }

  stop(): void {
    this.players.forEach((player) => player.stop());
  }

  private load(event: GameEvent): Player {
    const [extension, type] = JINGLES.includes(event) ? ['mid', 'audio/midi'] : ['wav', 'audio/x-wav'];
    const player = Manager.createPlayer(getResourceAsStream(`/sounds/${event}.${extension}`), type);
    player.prefetch();
    this.players.set(event, player);
    return player;
  }
}
