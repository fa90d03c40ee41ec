import {
  Choice,
  Command,
  type Display,
  type Displayable,
  Form,
  type Image,
  ImageItem,
  List,
} from 'softkey/midp';

export const BACK = new Command('Back', Command.BACK, 1);
export const CANCEL = new Command('Cancel', Command.CANCEL, 1);
export const OK = new Command('OK', Command.OK, 1);

/** Unwinds every open menu, after a game that may have changed what they list. */
export class BackToMainMenu {}

export interface Entry<T> {
  readonly label: string;
  readonly icon?: Image;
  readonly value: T;
}

/** A form of lines of text, under a picture if there is one. */
export function page(title: string, lines: readonly string[], picture?: Image): Form {
  const form = new Form(title);
  if (picture)
    form.append(new ImageItem(null, picture, ImageItem.LAYOUT_CENTER | ImageItem.LAYOUT_NEWLINE_AFTER, null));
  for (const line of lines) form.append(`${line}\n`);
  return form;
}

/** Lets the game read as a series of questions: each call shows a screen and waits for its answer. */
export class Ui {
  private interruption: (() => Promise<void>) | null = null;
  private busy = false;
  private resume = (): void => {};

  constructor(private readonly display: Display) {}

  /** Other threads call this when something that a screen may be waiting for has happened. */
  readonly wake = (): void => this.resume();

  show(screen: Displayable): void {
    this.display.setCurrent(screen);
  }

  /** Shows a screen until one of the commands is chosen, or gives null once `until` holds. */
  async ask(
    screen: Displayable,
    commands: readonly Command[],
    until = (): boolean => false,
  ): Promise<Command | null> {
    let chosen: Command | null = null;
    for (const command of commands) screen.addCommand(command);
    screen.setCommandListener({
      commandAction: (command) => {
        chosen ??= command;
        this.wake();
      },
    });
    for (;;) {
      const { interruption } = this;
      if (interruption !== null) {
        this.interruption = null;
        await this.undisturbed(interruption);
      } else if (chosen !== null || until()) {
        return chosen;
      } else {
        if (this.display.getCurrent() !== screen) this.show(screen);
        await new Promise<void>((resolve) => (this.resume = resolve));
      }
    }
  }

  /** The value of the entry that the player picks, or null for the command that leaves. */
  async choose<T>(title: string, entries: readonly Entry<T>[], leave = BACK): Promise<T | null> {
    const list = new List(title, Choice.IMPLICIT);
    for (const { label, icon } of entries) list.append(label, icon ?? null);
    const command = await this.ask(list, [leave]);
    return command === List.SELECT_COMMAND ? entries[list.getSelectedIndex()].value : null;
  }

  async tell(title: string, lines: readonly string[], picture?: Image): Promise<void> {
    await this.ask(page(title, lines, picture), [OK]);
  }

  /** Has `screens` shown over the present menu, which then returns. False if the player cannot be disturbed. */
  interrupt(screens: () => Promise<void>): boolean {
    if (this.busy || this.interruption !== null) return false;
    this.interruption = screens;
    this.wake();
    return true;
  }

  async undisturbed<T>(screens: () => Promise<T>): Promise<T> {
    this.busy = true;
    try {
      return await screens();
    } finally {
      this.busy = false;
    }
  }
}
