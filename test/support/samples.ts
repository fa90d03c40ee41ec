/** A small game in which a test plants one fault. */
export function game(fault = '') {
  return `import { Canvas, Command, Display, Form, List, MIDlet, RecordStore, TextBox, Thread, synchronized } from 'softkey/midp';
const FAULT: string = '${fault}';
const [first, second] = [{}, {}];

class Field extends Canvas {
  x = 10;
  keys = '';
  paint(g) {
    g.setColor(0x102848);
    g.fillRect(0, 0, this.getWidth(), this.getHeight());
    g.setColor(0xffc020);
    g.fillRect(this.x + (FAULT === 'moved' ? 1 : 0), 40, 8, 8);
    g.drawString('Place ' + this.x, 2, 2, 0);
    if (FAULT === 'slow' && this.getWidth() < 176) scatterSnow();
  }
  keyPressed(key) {
    this.x = (this.x + 1 + Math.floor(Math.random() * 3)) % 100;
    this.keys = (this.keys + String.fromCharCode(key)).slice(-3);
    if (FAULT === 'crash' && this.keys === '739') throw new Error('the cheat is broken');
    if (FAULT === 'freeze' && key === 53) return Thread.sleep(1e9);
    if (FAULT === 'deadlock' && key === 53) return lockBoth(second, first);
  }
  async run() {
    while (!this.keys.endsWith(FAULT === 'stopped' ? '58' : '!')) {
      this.repaint();
      await (FAULT === 'deadlock' ? lockBoth(first, second) : Thread.sleep(40));
    }
  }
}

function scatterSnow() {
  for (let flake = 0; flake < 100000; flake++) Math.abs(flake);
}

function lockBoth(outer, inner) {
  return synchronized(outer, async () => {
    await Thread.sleep(40);
    await synchronized(inner, () => {});
  });
}

export default class Game extends MIDlet {
  started = false;
  startApp() {
    if (this.started) return;
    this.started = true;
    const display = Display.getDisplay(this);
    const store = RecordStore.openRecordStore('names', true);
    const menu = new List('Menu', List.IMPLICIT, ['Rename', 'Play', 'Saved ' + store.getNumRecords()], null);
    const box = new TextBox('Name', '', 20, 0);
    box.addCommand(new Command('Save', Command.OK, 1));
    box.setCommandListener({ commandAction() {
      if (FAULT !== 'lost') store.addRecord(new Int8Array(100), 0, 100);
      display.setCurrent(new Form('Hello ' + box.getString()));
    } });
    const field = new Field();
    if (FAULT === 'stopped' || FAULT === 'commands') {
      for (const label of ['Menu', 'Exit']) field.addCommand(new Command(label, label === 'Exit' ? Command.EXIT : Command.SCREEN, 1));
      field.setCommandListener({ commandAction: (c) => (c.getLabel() === 'Exit' ? this.notifyDestroyed() : display.setCurrent(menu)) });
      menu.delete(0);
    }
    menu.setCommandListener({ commandAction: () => display.setCurrent(menu.getString(menu.getSelectedIndex()) === 'Rename' ? box : field) });
    new Thread(field, 'loop').start();
    display.setCurrent(['crash', 'freeze', 'deadlock', 'stopped', 'commands'].includes(FAULT) ? field : menu);
  }
}`;
}
