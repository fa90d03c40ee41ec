import { Command } from 'softkey/midp';
import type { Game } from '../game';
import { Match } from '../Match';
import type { Peer } from '../net/Peer';
import type { Conker } from '../rules/conker';
import { Duel } from '../rules/duel';
import { activatedConkers, explainActivation, pickFighter } from './challenge';
import { awaitMessage, playMatch } from './match-screens';
import { detailsOf } from './texts';
import { BackToMainMenu, page } from './Ui';

const ACCEPT = new Command('Accept', Command.OK, 1);
const DECLINE = new Command('Decline', Command.CANCEL, 1);

/** The opponent's side. Unless a game is played, the menu that it interrupted comes back. */
export async function answerChallenge(game: Game, peer: Peer): Promise<void> {
  try {
    const opening = await awaitMessage(game, peer, `${peer.name} is calling.`);
    if (opening?.type !== 'challenge') return;
    const theirs = opening.conker;
    const mine = await consider(game, peer, theirs);
    if (mine === null) return;
    await peer.send({ type: 'conker', conker: mine });
    const start = await awaitMessage(game, peer, 'Tossing for the first strike.');
    if (start?.type !== 'start') return await reportWithdrawal(game, peer);
    const duel = new Duel(theirs, mine, start.challengerStarts ? theirs : mine);
    await playMatch(game, new Match(game, peer, duel, mine));
    throw new BackToMainMenu();
  } finally {
    await peer.close();
  }
}

/** The conker that takes up the challenge, or null if there will be no game. */
async function consider(game: Game, peer: Peer, theirs: Conker): Promise<Conker | null> {
  const details = page('Challenge!', [...detailsOf(theirs), `From ${peer.name}`]);
  const command = await game.ui.ask(details, [ACCEPT, DECLINE], () => peer.lost);
  if (command === null) {
    await reportWithdrawal(game, peer);
    return null;
  }
  if (command === ACCEPT && activatedConkers(game).length === 0) {
    await peer.send({ type: 'refuse', reason: 'unready' });
    await explainActivation(game);
    return null;
  }
  if (command === ACCEPT) await peer.send({ type: 'accept' });
  const mine = command === ACCEPT ? await pickFighter(game) : null;
  if (mine === null) await peer.send({ type: 'refuse', reason: 'declined' });
  return mine;
}

async function reportWithdrawal({ ui }: Game, peer: Peer): Promise<void> {
  if (peer.lost) await ui.tell('No game', [`${peer.name} has gone.`]);
}
