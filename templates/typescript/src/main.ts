import { Command, Display, MIDlet, Thread } from 'softkey/midp';
import { Field } from './field';

export default class Catch extends MIDlet {
  private field: Field | null = null;

  /** The phone calls this at launch, and again after each call. */
  startApp(): void {
    if (this.field !== null) return;
    this.field = new Field();
    this.field.setTitle('Catch');
    this.field.addCommand(new Command('Exit', Command.EXIT, 1));
    this.field.setCommandListener({ commandAction: () => this.notifyDestroyed() });
    Display.getDisplay(this).setCurrent(this.field);
    new Thread(this.field).start();
  }
}
