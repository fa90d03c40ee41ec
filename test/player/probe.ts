// A midlet that prints what reaches it, and does something for each digit.
import {
  Canvas,
  Connector,
  Display,
  Manager,
  MIDlet,
  RecordStore,
  TextBox,
  TextField,
  Thread,
} from 'softkey/midp';

const GREETING = 'Probe ready';

class Board extends Canvas {
  ticks = 0;
  dice = 0;
  held = false;
  store = RecordStore.openRecordStore('count', true);

  constructor(private display) {
    super();
    if (this.store.getNumRecords() === 0) this.store.addRecord(new Int8Array(1), 0, 1);
    console.log(`${GREETING}, count ${this.count}`);
  }

  get count() {
    return this.store.getRecord(1)[0];
  }

  save(more) {
    this.store.setRecord(1, Int8Array.of(this.count + more), 0, 1);
    console.log(`saved ${this.count}`);
  }

  async flood() {
    for (let line = 1; line <= 1000; line++) console.log(`line ${line} ${'.'.repeat(20)}`);
    this.store.addRecord(new Int8Array(5000).fill(0x5a, 4999), 0, 5000);
    for (let count = 1; count <= 120; count++) {
      this.display.callSerially({
        run() {
          throw new Error(count < 120 ? 'again' : 'the last');
        },
      });
    }
    try {
      await Connector.open('socket://scores.example:7');
    } catch {
      console.log('no network');
    }
  }

  paint(g) {
    g.setColor(this.held ? 0xff0000 : 0xffffff);
    g.fillRect(0, 0, this.getWidth(), this.getHeight());
    g.setColor(0);
    g.drawString(`tick ${this.ticks}`, 4, 20, 0);
    g.drawString(`dice ${this.dice}`, 4, 45, 0);
    g.drawString(`count ${this.count}`, 4, 70, 0);
  }

  keyPressed(code) {
    console.log(`down ${code}`);
    this.held = true;
    this.dice = Math.floor(Math.random() * 1000) + this.ticks;
    if (code === Canvas.KEY_NUM1) this.save(1);
    if (code === Canvas.KEY_NUM0) this.savesOnExit = true;
    if (code === Canvas.KEY_NUM2) throw new Error('<b>two</b> is out of order');
    if (code === Canvas.KEY_NUM3) for (;;) this.dice++;
    if (code === Canvas.KEY_NUM4)
      this.display.setCurrent((this.box = new TextBox('Name', '', 40, TextField.ANY)));
    if (code === Canvas.KEY_NUM5) Manager.playTone(69, 400, 100);
    if (code === Canvas.KEY_NUM7) /^(a+)+$/.test(`${'a'.repeat(60)}b`);
    if (code === Canvas.KEY_STAR) void this.flood();
    if (code === Canvas.KEY_POUND) this.isStill = true;
    if (code === Canvas.KEY_NUM6) this.display.vibrate(250);
  }

  keyReleased(code) {
    console.log(`up ${code}`);
    this.held = false;
  }

  pointerPressed(x, y) {
    console.log(`touch ${x} ${y}`);
  }
}

export default class Probe extends MIDlet {
  startApp() {
    if (this.board) return console.log('resumed');
    const board = (this.board = new Board(Display.getDisplay(this)));
    Display.getDisplay(this).setCurrent(board);
    let typed = '';
    new Thread({
      async run() {
        for (; ; board.ticks++) {
          if (!board.isStill) board.repaint();
          if (board.box && board.box.getString() !== typed)
            console.log(`text ${(typed = board.box.getString())}`);
          await Thread.sleep(33);
        }
      },
    }).start();
  }

  async destroyApp() {
    if (!this.board.savesOnExit) return;
    await Thread.sleep(2000);
    this.board.save(10);
  }
}
