import { InfraredReceiver } from 'softkey/infrared';
import { inBackground } from '../background';
import type { Game } from '../game';
import { type Attributes, type Conker, activate, randomAttributes } from '../rules/conker';
import { PRESSES_NEEDED, attributesFrom, isNewPress } from '../rules/remote';
import { CANCEL, page } from './Ui';

const PROMPTS = [
  'Point a remote control at the phone and press a button.',
  'Got it! Now press a second button.',
];

type Method = (game: Game) => Promise<Attributes | null>;

const atRandom: Method = async ({ dice }) => randomAttributes(dice);

const byRemote: Method = async ({ ui }) => {
  const receiver = InfraredReceiver.open();
  const frames: number[] = [];
  inBackground(async () => {
    while (frames.length < PRESSES_NEEDED) {
      const frame = await receiver.receive();
      if (isNewPress(frame, frames)) frames.push(frame);
      ui.wake();
    }
  });
  try {
    for (const [pressed, prompt] of PROMPTS.entries()) {
      if (await ui.ask(page('Remote Control', [prompt]), [CANCEL], () => frames.length > pressed))
        return null;
    }
    return attributesFrom(frames[0], frames[1]);
  } finally {
    receiver.close();
  }
};

/** Leaves the conker as it was if the player backs out. */
export async function runActivation(game: Game, conker: Conker): Promise<void> {
  const { ui, art, bag } = game;
  const methods = [
    { label: 'Remote Control', icon: art.remote, value: byRemote },
    { label: 'Random', icon: art.die, value: atRandom },
  ];
  const method = InfraredReceiver.isPresent() ? await ui.choose('Activate with', methods) : atRandom;
  const attributes = await method?.(game);
  if (!attributes) return;
  activate(conker, attributes);
  bag.save();
}
