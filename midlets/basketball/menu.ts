import { Choice, Command, type Display, type Displayable, Form, Image, ImageItem, List } from 'softkey/midp';
import { CourtCanvas } from './court-canvas';
import type { Pocket } from './pocket';
import { LEVELS, newMatch } from './rules/match';
import type { Sounds } from './sounds';

const INSTRUCTIONS = [
  'You are blue, and attack the right basket. A game lasts two minutes, and a basket is 2 points.\n',
  'Move with the arrows or 2, 4, 6 and 8. Shoot with fire or 5.\n',
  'Every shot flies the same length, so let go from the pale band on the floor.\n',
  'Get level with the red player to steal the ball, and step up or down to keep your own.',
];
const ABOUT =
  'Basketball 1.0\nOne on one against the computer. It comes with Softkey, under the MIT licence.';

/** The main menu and the screens that it leads to. */
export class Menu {
  constructor(
    private readonly display: Display,
    private readonly pocket: Pocket,
    private readonly sounds: Sounds,
    private readonly exit: () => void,
  ) {}

  show(): void {
    const entries: Record<string, () => void> = {
      ...(this.pocket.unfinished && { Continue: () => this.play() }),
      'Start Game': () => this.startGame(),
      'Choose Level': () => this.chooseLevel(),
      Instructions: () => this.showInstructions(),
      About: () => this.showAbout(),
    };
    const list = new List('Basketball', Choice.IMPLICIT, Object.keys(entries), null);
    list.addCommand(new Command('Exit', Command.EXIT, 1));
    list.setCommandListener({
      commandAction: (command) => {
        if (command === List.SELECT_COMMAND) entries[list.getString(list.getSelectedIndex())]();
        else this.exit();
      },
    });
    this.display.setCurrent(list);
  }

  private startGame(): void {
    this.pocket.match = newMatch(this.pocket.level);
    this.play();
  }

  private play(): void {
    this.display.setCurrent(new CourtCanvas(this.pocket, this.sounds, () => this.show()));
  }

  private chooseLevel(): void {
    const list = new List(
      'Choose Level',
      Choice.IMPLICIT,
      LEVELS.map(({ name }) => name),
      null,
    );
    list.setSelectedIndex(this.pocket.level, true);
    this.open(list, () => {
      this.pocket.level = list.getSelectedIndex();
      this.pocket.save();
    });
  }

  private showInstructions(): void {
    const form = new Form('Instructions');
    for (const paragraph of INSTRUCTIONS) form.append(paragraph);
    this.open(form);
  }

  private showAbout(): void {
    const form = new Form('About');
    form.append(new ImageItem(null, Image.createImage('/icon.png'), ImageItem.LAYOUT_CENTER, 'A basketball'));
    form.append(ABOUT);
    this.open(form);
  }

  /** Shows a screen from which any command leads back here. */
  private open(screen: Displayable, onSelect?: () => void): void {
    screen.addCommand(new Command('Back', Command.BACK, 1));
    screen.setCommandListener({
      commandAction: (command) => {
        if (command === List.SELECT_COMMAND) onSelect?.();
        this.show();
      },
    });
    this.display.setCurrent(screen);
  }
}
