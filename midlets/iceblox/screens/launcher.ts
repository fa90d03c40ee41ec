import { Calendar, System } from 'softkey/midp';
import { Graphics, Spotlet } from 'softkey/palm';
import { ACROSS, DOWNWARD } from '../rules/field';
import { directionOf } from '../steering';
import { loadArt } from '../view/art';
import { SCREEN, drawCentred, drawDialog } from '../view/text';
import { APPS } from './apps';
import { CANCEL, CONFIRM, type Screen, type Show } from './screen';
import { Scrollbar } from './scrollbar';
import { Title } from './title';

const TOP = 16;
const HEIGHT = SCREEN - TOP;
const COLUMNS = 3;
const CELL_WIDTH = 50;
const CELL_HEIGHT = 48;
const CLOCK_WIDTH = 66;

/** The Palm's own list of applications: a clock, icons and a scrollbar. */
export class Launcher implements Screen {
  readonly #show: Show;
  readonly #art = loadArt('/launcher.bin');
  readonly #bar = new Scrollbar(TOP, HEIGHT, (APPS.length / COLUMNS) * CELL_HEIGHT);
  #chosen = APPS.findIndex(({ remark }) => remark === undefined);
  /** The icon on which the pen went down. */
  #touched: number | null = null;
  #hasDialog = false;
  #second = -1;

  constructor(show: Show) {
    this.#show = show;
  }

  enter(): void {
    this.#hasDialog = false;
    this.#second = -1;
    Graphics.clearScreen();
    Graphics.drawRectangle(0, TOP - 3, SCREEN, 2, Graphics.PLAIN, 0);
    Graphics.drawBitmap(80, 2, this.#art('battery'));
    Graphics.drawString('All', SCREEN - Graphics.getWidth('All') - 1, 1);
    this.tick();
    this.#drawIcons();
  }

  tick(): void {
    const second = Math.floor(System.currentTimeMillis() / 1000);
    if (second === this.#second) return;
    this.#second = second;
    Graphics.drawRectangle(0, 0, CLOCK_WIDTH, TOP - 1, Graphics.PLAIN, 6);
    Graphics.drawRectangle(0, TOP - 6, CLOCK_WIDTH, 5, Graphics.PLAIN, 0);
    drawCentred(clockText(), CLOCK_WIDTH / 2, 2, Graphics.INVERT);
  }

  keyDown(key: number): void {
    if (this.#hasDialog) return this.enter();
    if (key === CONFIRM) return this.#open();
    const direction = directionOf(key);
    if (direction !== undefined)
      this.#choose(this.#chosen + ACROSS[direction] + DOWNWARD[direction] * COLUMNS);
    else if (key === CANCEL || key === Spotlet.MENUICON) this.#choose(this.#chosen + COLUMNS);
  }

  penDown(x: number, y: number): void {
    if (this.#hasDialog) return this.enter();
    this.#touched = this.#bar.penDown(x, y) ? null : this.#iconAt(x, y);
    this.#chosen = this.#touched ?? this.#chosen;
    this.#drawIcons();
  }

  penMove(_x: number, y: number): void {
    if (!this.#hasDialog && this.#bar.penMove(y)) this.#drawIcons();
  }

  penUp(x: number, y: number): void {
    const touched = this.#touched;
    this.#touched = null;
    this.#bar.penUp();
    if (touched !== null && touched === this.#iconAt(x, y)) this.#open();
  }

  #iconAt(x: number, y: number): number | null {
    if (x < 0 || x >= COLUMNS * CELL_WIDTH || y < TOP || y >= SCREEN) return null;
    return (((y - TOP + this.#bar.offset) / CELL_HEIGHT) | 0) * COLUMNS + ((x / CELL_WIDTH) | 0);
  }

  #choose(index: number): void {
    this.#chosen = (index + APPS.length) % APPS.length;
    const top = ((this.#chosen / COLUMNS) | 0) * CELL_HEIGHT;
    this.#bar.scrollTo(Math.max(top + CELL_HEIGHT - HEIGHT, Math.min(this.#bar.offset, top)));
    this.#drawIcons();
  }

  #open(): void {
    const { name, remark } = APPS[this.#chosen];
    Graphics.playSound(remark === undefined ? Graphics.SOUND_CLICK : Graphics.SOUND_INFO);
    if (remark === undefined) return this.#show(new Title(this.#show, this));
    this.#hasDialog = true;
    drawDialog(name, [remark], 'OK');
  }

  #drawIcons(): void {
    Graphics.setDrawRegion(0, TOP, COLUMNS * CELL_WIDTH + 2, HEIGHT);
    Graphics.clearScreen();
    APPS.forEach(({ icon, name }, index) => {
      const middle = (index % COLUMNS) * CELL_WIDTH + CELL_WIDTH / 2 + 1;
      const top = TOP + ((index / COLUMNS) | 0) * CELL_HEIGHT - this.#bar.offset;
      const bitmap = this.#art(icon);
      const isChosen = index === this.#chosen;
      Graphics.drawBitmap(middle - bitmap.getWidth() / 2, top + 2, bitmap);
      if (isChosen)
        Graphics.drawRectangle(middle - CELL_WIDTH / 2, top + 33, CELL_WIDTH, 13, Graphics.PLAIN, 6);
      drawCentred(name, middle, top + 34, isChosen ? Graphics.ERASE : Graphics.PLAIN);
    });
    Graphics.resetDrawRegion();
    this.#bar.draw();
  }
}

function clockText(): string {
  const now = Calendar.getInstance();
  const [minute, second] = [Calendar.MINUTE, Calendar.SECOND].map((field) =>
    `${now.get(field)}`.padStart(2, '0'),
  );
  return `${now.get(Calendar.HOUR) || 12}:${minute}:${second} ${now.get(Calendar.AM_PM) === Calendar.AM ? 'am' : 'pm'}`;
}
