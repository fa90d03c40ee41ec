import { Manager, type Player, getResourceAsStream } from 'softkey/midp';
import type { FlightEvent } from './rules/flight';

function load(name: string, type: string): Player {
  const player = Manager.createPlayer(getResourceAsStream(name), type);
  player.prefetch();
  return player;
}

export class Sounds {
  private readonly music = load('/theme.mid', 'audio/midi');
  private readonly effects: Record<FlightEvent, Player> = {
    ring: load('/ring.wav', 'audio/x-wav'),
    miss: load('/miss.wav', 'audio/x-wav'),
    crash: load('/crash.wav', 'audio/x-wav'),
  };

  constructor() {
    this.music.setLoopCount(-1);
  }

  play(event: FlightEvent): void {
    this.effects[event].setMediaTime(0);
    this.effects[event].start();
  }

  setMusic(isOn: boolean): void {
    if (isOn) this.music.start();
    else this.music.stop();
  }
}
