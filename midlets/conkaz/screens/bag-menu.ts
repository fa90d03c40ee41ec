import { Choice, Command, List, TextBox, TextField } from 'softkey/midp';
import type { Game } from '../game';
import { type Conker, MAX_NAME_LENGTH } from '../rules/conker';
import { runActivation } from './activation';
import { BagTable } from './bag-table';
import { detailsOf } from './texts';
import { BACK, CANCEL, OK, page } from './Ui';

const ACTIVATE = new Command('Activate', Command.SCREEN, 1);
const REFILL = new Command('New conkers', Command.OK, 1);

/** Null if the player goes back. The table's first row holds its headings, and choosing it does nothing. */
export async function pickConker(
  { ui, art }: Game,
  title: string,
  conkers: Conker[],
): Promise<Conker | null> {
  const table = new BagTable(art.iconWidth);
  for (;;) {
    const list = new List(title, Choice.IMPLICIT);
    list.append(table.heading, null);
    for (const conker of conkers) list.append(table.row(conker), art.iconOf(conker));
    list.setSelectedIndex(1, true);
    if ((await ui.ask(list, [BACK])) === BACK) return null;
    if (list.getSelectedIndex() > 0) return conkers[list.getSelectedIndex() - 1];
  }
}

/** Offers new conkers if the bag is empty. False if it stays so. */
export async function stockBag({ ui, bag }: Game): Promise<boolean> {
  if (bag.conkers.length > 0) return true;
  const offer = page('Conker bag', ['Your bag is empty.', 'Gather five new conkers?']);
  if ((await ui.ask(offer, [REFILL, BACK])) === BACK) return false;
  bag.refill();
  return true;
}

export async function browseBag(game: Game): Promise<void> {
  if (!(await stockBag(game))) return;
  for (;;) {
    const conker = await pickConker(game, 'Conker bag', game.bag.conkers);
    if (conker === null) return;
    await conkerMenu(game, conker);
  }
}

async function conkerMenu(game: Game, conker: Conker): Promise<void> {
  for (;;) {
    const action = await game.ui.choose(conker.name, [
      { label: 'View conker details', value: showDetails },
      { label: 'Rename conker', value: rename },
      ...(conker.activated ? [] : [{ label: 'Activate conker', value: activateAndShow }]),
    ]);
    if (action === null) return;
    await action(game, conker);
  }
}

async function showDetails(game: Game, conker: Conker): Promise<void> {
  const commands = (): Command[] => (conker.activated ? [BACK] : [BACK, ACTIVATE]);
  while ((await game.ui.ask(page('Conker details', detailsOf(conker)), commands())) === ACTIVATE) {
    await runActivation(game, conker);
  }
}

async function activateAndShow(game: Game, conker: Conker): Promise<void> {
  await runActivation(game, conker);
  if (conker.activated) await showDetails(game, conker);
}

/** A box that is left empty changes nothing. */
async function rename({ ui, bag }: Game, conker: Conker): Promise<void> {
  const box = new TextBox('Rename conker', conker.name, MAX_NAME_LENGTH, TextField.ANY);
  if ((await ui.ask(box, [OK, CANCEL])) !== OK) return;
  conker.name = box.getString().replace(/\s+/g, ' ').trim() || conker.name;
  bag.save();
}
