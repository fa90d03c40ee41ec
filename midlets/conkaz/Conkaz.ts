import { Command, Display, IOException, MIDlet, Random, RecordStoreException, Thread } from 'softkey/midp';
import { Bag } from './Bag';
import type { Game } from './game';
import { listenForChallenges } from './net/server';
import { damagePercentFrom } from './rules/strike';
import { answerChallenge } from './screens/answer';
import { Art } from './screens/Art';
import { browseBag } from './screens/bag-menu';
import { playGame } from './screens/challenge';
import { Title } from './screens/Title';
import { BackToMainMenu, Ui } from './screens/Ui';

/** Conkers for two phones. One thread walks through the screens; others only listen to the air. */
export default class Conkaz extends MIDlet {
  private thread: Thread | null = null;

  startApp(): void {
    if (this.thread !== null) return;
    this.thread = new Thread({ run: () => this.run() });
    this.thread.start();
  }

  private async run(): Promise<void> {
    const ui = new Ui(Display.getDisplay(this));
    const dice = new Random();
    const damagePercent = damagePercentFrom(this.getAppProperty('Conkaz-Damage-Percent'));
    try {
      const game: Game = { ui, art: new Art(), bag: new Bag(dice), dice, damagePercent };
      listenForChallenges((peer) => ui.interrupt(() => answerChallenge(game, peer)), ui.wake);
      await mainMenu(game);
    } catch (error) {
      if (!(error instanceof RecordStoreException || error instanceof IOException)) throw error;
      await ui.undisturbed(() =>
        ui.tell('Conkaz', [`The conker bag cannot be used. ${error.getMessage() ?? ''}`]),
      );
    }
    this.notifyDestroyed();
  }
}

async function mainMenu(game: Game): Promise<void> {
  const entries = [
    { label: 'View conker bag', icon: game.art.bag, value: browseBag },
    { label: 'Play Game', icon: game.art.play, value: playGame },
  ];
  const exit = new Command('Exit', Command.EXIT, 1);
  const title = new Title(game.art, game.ui.wake);
  for (;;) {
    try {
      await game.ui.ask(title, [], () => title.isOver);
      const chosen = await game.ui.choose('Conkaz', entries, exit);
      if (chosen === null) return;
      await chosen(game);
    } catch (error) {
      if (!(error instanceof BackToMainMenu)) throw error;
    }
  }
}
