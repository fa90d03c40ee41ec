import { Connector, IOException } from 'softkey/midp';
import type { Game } from '../game';
import { Match } from '../Match';
import type { Refusal } from '../net/messages';
import { Peer } from '../net/Peer';
import type { Rival } from '../net/Search';
import type { Conker } from '../rules/conker';
import { toss } from '../rules/dice';
import { Duel } from '../rules/duel';
import { pickConker, stockBag } from './bag-menu';
import { awaitMessage, playMatch } from './match-screens';
import { Rivals } from './rivals';
import { page } from './Ui';

/** How a challenge ended. */
type Result = 'played' | 'cancelled' | 'unreachable' | Refusal;

const EXCUSES = {
  unreachable: 'cannot be reached.',
  busy: 'is busy. Try again later.',
  unready: 'has no activated conker.',
};

export function activatedConkers({ bag }: Game): Conker[] {
  return bag.conkers.filter((conker) => conker.activated);
}

export function pickFighter(game: Game): Promise<Conker | null> {
  return pickConker(game, 'Choose your conker', activatedConkers(game));
}

export function explainActivation({ ui }: Game): Promise<void> {
  return ui.tell('Not ready', ['Only activated conkers play.', 'Activate one in your conker bag.']);
}

/** The challenger's side: a conker, a phone, and as many tries as the player likes. */
export async function playGame(game: Game): Promise<void> {
  if (!(await stockBag(game))) return;
  if (activatedConkers(game).length === 0) return explainActivation(game);
  let conker = await pickFighter(game);
  if (conker === null) return;
  const rivals = new Rivals(game);
  try {
    while (conker !== null) {
      const rival = await rivals.pick();
      if (rival === null) return;
      conker = await persuade(game, conker, rival);
    }
  } finally {
    rivals.stop();
  }
}

/** Asks one phone until it plays or the player gives up. Then gives null, or the conker to offer elsewhere. */
async function persuade(game: Game, conker: Conker, rival: Rival): Promise<Conker | null> {
  const { ui } = game;
  const result = await ui.undisturbed(() => challenge(game, conker, rival));
  if (result === 'played') return null;
  if (result === 'declined') {
    const again = await ui.choose('Challenge declined', [
      { label: 'Change conker and ask again', value: true },
      { label: 'Back to the list', value: false },
    ]);
    const replacement = again ? await pickFighter(game) : null;
    if (replacement !== null) return persuade(game, replacement, rival);
  } else if (result !== 'cancelled') {
    await ui.tell('No game', [`${rival.name} ${EXCUSES[result]}`]);
  }
  return conker;
}

async function challenge(game: Game, mine: Conker, rival: Rival): Promise<Result> {
  game.ui.show(page('Challenge', [`Calling ${rival.name}...`]));
  let peer: Peer;
  try {
    peer = await Peer.over(await Connector.open(rival.url), game.ui.wake);
  } catch (error) {
    if (error instanceof IOException) return 'unreachable';
    throw error;
  }
  try {
    return await negotiate(game, mine, peer);
  } finally {
    await peer.close();
  }
}

async function negotiate(game: Game, mine: Conker, peer: Peer): Promise<Result> {
  await peer.send({ type: 'challenge', conker: mine });
  let reply = await awaitMessage(game, peer, `Waiting for ${peer.name} to answer.`);
  if (reply?.type === 'accept')
    reply = await awaitMessage(game, peer, `${peer.name} accepted, and is choosing a conker.`);
  if (reply?.type === 'refuse') return reply.reason;
  if (reply?.type !== 'conker') return peer.lost ? 'unreachable' : 'cancelled';
  const challengerStarts = toss(game.dice);
  await peer.send({ type: 'start', challengerStarts });
  const duel = new Duel(mine, reply.conker, challengerStarts ? mine : reply.conker);
  await playMatch(game, new Match(game, peer, duel, mine));
  return 'played';
}
