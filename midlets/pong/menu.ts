import { Choice, Command, type Display, type Displayable, Form, List } from 'softkey/midp';
import type { CourtCanvas } from './court-canvas';
import type { Mode } from './rules/game';
import type { Settings } from './settings';

const HELP = [
  'Fire or 5 serves. Left and right, or 4 and 6, move the paddle, which gathers speed while you hold the key. ' +
    'Its ends send the ball out wide.\n',
  'Classic: return the ball for as long as you can.\n',
  'Arcade: break every brick, and catch the capsules. W widens the paddle, S slows the ball, ' +
    '3 splits it, F sets it on fire, and the heart is a life.',
];

/** The screens behind the "Menu" command. */
export class Menu {
  constructor(
    private readonly display: Display,
    private readonly court: CourtCanvas,
    private readonly settings: Settings,
    private readonly exit: () => void,
  ) {}

  show(): void {
    const entries: Record<string, () => void> = {
      Resume: () => this.display.setCurrent(this.court),
      Classic: () => this.start('classic'),
      Arcade: () => this.start('arcade'),
      Settings: () => this.showSettings(),
      'High scores': () => this.showHighScores(),
      Help: () => this.showText('Help', HELP),
    };
    const list = new List('Pong', Choice.IMPLICIT, Object.keys(entries), null);
    list.addCommand(new Command('Exit', Command.EXIT, 1));
    list.setCommandListener({
      commandAction: (command) => {
        if (command === List.SELECT_COMMAND) entries[list.getString(list.getSelectedIndex())]();
        else this.exit();
      },
    });
    this.display.setCurrent(list);
  }

  private start(mode: Mode): void {
    this.settings.mode = mode;
    this.settings.save();
    this.court.restart();
    this.display.setCurrent(this.court);
  }

  private showSettings(): void {
    const list = new List('Settings', Choice.MULTIPLE, ['Sound', 'Frame skipping'], null);
    list.setSelectedFlags([this.settings.sound, this.settings.frameSkipping]);
    this.open(list, () => {
      this.settings.sound = list.isSelected(0);
      this.settings.frameSkipping = list.isSelected(1);
      this.settings.save();
    });
  }

  private showHighScores(): void {
    const { classic, arcade } = this.settings.best;
    this.showText('High scores', [`Classic ${classic}\n`, `Arcade ${arcade}`]);
  }

  private showText(title: string, paragraphs: readonly string[]): void {
    const form = new Form(title);
    for (const paragraph of paragraphs) form.append(paragraph);
    this.open(form);
  }

  private open(screen: Displayable, onBack?: () => void): void {
    screen.addCommand(new Command('Back', Command.BACK, 1));
    screen.setCommandListener({
      commandAction: () => {
        onBack?.();
        this.show();
      },
    });
    this.display.setCurrent(screen);
  }
}
