import type { Conker } from './conker';
import type { Strike } from './strike';

/** What a striker keeps when both conkers would break. */
const LAST_HEALTH = 1;

/** A strike, and how it left the conkers. */
export interface Turn extends Strike {
  readonly striker: Conker;
  readonly target: Conker;
  readonly challengerHealth: number;
  readonly opponentHealth: number;
}

/** Two conkers that strike in turn. Each phone keeps one, and applies the same strikes to it. */
export class Duel {
  readonly turns: Turn[] = [];
  winner: Conker | null = null;

  constructor(
    readonly challenger: Conker,
    readonly opponent: Conker,
    /** Whose turn it is. */
    public striker: Conker,
  ) {}

  rivalOf(conker: Conker): Conker {
    return conker === this.challenger ? this.opponent : this.challenger;
  }

  apply(strike: Strike): void {
    const { striker, challenger, opponent } = this;
    const target = this.rivalOf(striker);
    target.health = Math.max(0, target.health - strike.damage);
    striker.health = Math.max(target.health === 0 ? LAST_HEALTH : 0, striker.health - strike.recoil);
    this.turns.push({
      ...strike,
      striker,
      target,
      challengerHealth: challenger.health,
      opponentHealth: opponent.health,
    });
    if (target.health === 0) this.crown(striker);
    else if (striker.health === 0) this.crown(target);
    this.striker = target;
  }

  private crown(winner: Conker): void {
    this.winner = winner;
    winner.score += this.rivalOf(winner).score + 1;
    winner.gamesPlayed++;
  }
}
