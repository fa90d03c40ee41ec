import type { Conker } from '../rules/conker';
import type { Duel, Turn } from '../rules/duel';

const NOT_ACTIVATED = 'not activated';
const NOT_KNOWN = '?';

export function detailsOf(conker: Conker): string[] {
  const known = (value: number): string => (conker.activated ? `${value}` : NOT_KNOWN);
  return [
    `Name: ${conker.name}`,
    `Games played: ${conker.gamesPlayed}`,
    `Score: ${conker.score}`,
    `Health: ${conker.activated ? conker.health : NOT_ACTIVATED}`,
    `Diameter: ${known(conker.diameter)}`,
    `Weight: ${known(conker.weight)}`,
    `String length: ${known(conker.stringLength)}`,
  ];
}

export function reportOf(duel: Duel, turn: Turn): string[] {
  const outcomes = {
    hit: [`${turn.damage} damage to ${turn.target.name}`, `${turn.recoil} damage to ${turn.striker.name}`],
    miss: ['Conker missed!'],
    tangle: ['Conker missed and strings got twisted!'],
  };
  return [
    `Last hit had ${turn.power}% power.`,
    ...outcomes[turn.outcome],
    'Conkers now look like this;',
    `${duel.challenger.name} has ${turn.challengerHealth} health left`,
    `${duel.opponent.name} has ${turn.opponentHealth} health left`,
  ];
}

export function verdictOf(winner: Conker, loser: Conker): string[] {
  return [
    `${winner.name} has won!!`,
    `${loser.name} is smushed on the ground!`,
    `${winner.name} is now a ${winner.score}er`,
  ];
}
