import { Manager, type Player, getResourceAsStream } from 'softkey/midp';

const FILES = {
  theme: 'theme.mid',
  whistle: 'whistle.wav',
  bounce: 'bounce.wav',
  take: 'take.wav',
  shot: 'shot.wav',
  miss: 'rim.wav',
  humanScores: 'cheer.wav',
  computerScores: 'groan.wav',
  end: 'buzzer.wav',
};

type Sound = keyof typeof FILES;

/** Each sound is loaded when it is first heard. */
export class Sounds {
  private readonly players = new Map<Sound, Player>();

  play(sound: Sound): void {
    const player = this.players.get(sound) ?? this.load(sound);
    player.stop();
    player.setMediaTime(0);
    player.start();
  }

  stop(): void {
    this.players.forEach((player) => player.stop());
  }

  private load(sound: Sound): Player {
    const type = FILES[sound].endsWith('.mid') ? 'audio/midi' : 'audio/x-wav';
    const player = Manager.createPlayer(getResourceAsStream(`/sounds/${FILES[sound]}`), type);
    player.prefetch();
    this.players.set(sound, player);
    return player;
  }
}
