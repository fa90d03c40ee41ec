import type { Game } from './game';
import type { Message } from './net/messages';
import type { Peer } from './net/Peer';
import type { Conker } from './rules/conker';
import type { Duel } from './rules/duel';
import { type Strike, rollStrike } from './rules/strike';

/**
 * Keeps the duel the same on both phones. The challenger's phone is the server and decides every
 * strike. A turn is stored the moment it is known, even while the player still reads the one before.
 */
export class Match {
  constructor(
    private readonly game: Game,
    readonly peer: Peer,
    readonly duel: Duel,
    readonly mine: Conker,
  ) {}

  private get isServer(): boolean {
    return this.mine === this.duel.challenger;
  }

  /** This player strikes. */
  strike(power: number): Promise<void> {
    return this.isServer ? this.decide(power) : this.peer.send({ type: 'power', power });
  }

  async receive(message: Message): Promise<void> {
    if (this.duel.winner !== null) return;
    if (message.type === 'strike' && !this.isServer) this.record(message.strike);
    if (message.type === 'power' && this.isServer && this.duel.striker !== this.mine)
      await this.decide(message.power);
  }

  private decide(power: number): Promise<void> {
    const { dice, damagePercent } = this.game;
    const { striker, turns } = this.duel;
    const strike = rollStrike(
      dice,
      striker,
      this.duel.rivalOf(striker),
      power,
      damagePercent,
      turns.length + 1,
    );
    this.record(strike);
    return this.peer.send({ type: 'strike', strike });
  }

  private record(strike: Strike): void {
    this.duel.apply(strike);
    this.game.bag.save();
  }
}
