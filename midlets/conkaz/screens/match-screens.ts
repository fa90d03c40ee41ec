import { Command } from 'softkey/midp';
import type { Game } from '../game';
import type { Match } from '../Match';
import type { Message } from '../net/messages';
import type { Peer } from '../net/Peer';
import { Playground } from './Playground';
import { reportOf, verdictOf } from './texts';
import { CANCEL, page } from './Ui';

const CONTINUE = new Command('Continue', Command.OK, 1);
const LEAVE = new Command('Leave', Command.STOP, 1);

/** The peer's next message, or undefined if the link ends or the player cancels. */
export async function awaitMessage({ ui }: Game, peer: Peer, notice: string): Promise<Message | undefined> {
  const cancelled = await ui.ask(page('Challenge', [notice]), [CANCEL], () => peer.hasNews);
  return cancelled ? undefined : peer.take();
}

/** Shows each turn in order, at this player's own pace, and then how the game ended. */
export async function playMatch(game: Game, match: Match): Promise<void> {
  const { ui, art } = game;
  const { peer, duel, mine } = match;
  await peer.deliverTo((message) => match.receive(message));
  // Once there is a winner the other phone may hang up, and that takes nothing from this one.
  const isBroken = (): boolean => peer.lost && duel.winner === null;
  for (let index = 0; duel.winner === null || index < duel.turns.length; index++) {
    const isDecided = (): boolean => index < duel.turns.length || isBroken();
    if (!isDecided()) {
      const playground = new Playground(art, duel, mine, ui.wake);
      if (await ui.ask(playground, [LEAVE], () => playground.power !== null || isDecided())) return;
      if (playground.power !== null) await match.strike(playground.power);
      if (await ui.ask(playground, [LEAVE], isDecided)) return;
    }
    if (!isBroken())
      await ui.ask(page(`Turn ${index + 1}`, reportOf(duel, duel.turns[index])), [CONTINUE], isBroken);
    if (isBroken()) {
      return ui.tell('Link lost', [
        `The link to ${peer.name} was lost.`,
        `${mine.name} has ${mine.health} health left`,
      ]);
    }
  }
  const won = duel.winner === mine;
  await ui.tell(
    won ? 'You won' : 'You lost',
    verdictOf(duel.winner, duel.rivalOf(duel.winner)),
    won ? art.winner : art.smushed,
  );
}
