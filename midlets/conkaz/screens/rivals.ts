import { Choice, Command, List } from 'softkey/midp';
import type { Game } from '../game';
import { type Rival, Search } from '../net/Search';
import { BACK, page } from './Ui';

const SEARCH_AGAIN = new Command('Search again', Command.SCREEN, 1);

/** The Conkaz phones in range. The list is kept between challenges, until the player searches again. */
export class Rivals {
  private search: Search;

  constructor(private readonly game: Game) {
    this.search = new Search(game.ui.wake);
  }

  stop(): void {
    this.search.stop();
  }

  /** Null if the player goes back. */
  async pick(): Promise<Rival | null> {
    const { ui, art } = this.game;
    let list = new List('', Choice.IMPLICIT);
    for (;;) {
      const { search } = this;
      const { found, finished } = search;
      list.setTitle(finished ? 'Conkaz phones' : 'Searching...');
      for (const rival of found.slice(list.size())) list.append(rival.name, art.phone);
      const notice = finished ? 'No Conkaz phone is in range.' : 'Looking for Conkaz phones in range.';
      const screen = found.length > 0 ? list : page(list.getTitle() ?? '', [notice]);
      const hasChanged = (): boolean => search.finished !== finished || found.length > list.size();
      const command = await ui.ask(screen, finished ? [SEARCH_AGAIN, BACK] : [BACK], hasChanged);
      if (command === BACK) return null;
      if (command === List.SELECT_COMMAND) return found[list.getSelectedIndex()];
      if (command === SEARCH_AGAIN) {
        this.search = new Search(ui.wake);
        list = new List('', Choice.IMPLICIT);
      }
    }
  }
}
