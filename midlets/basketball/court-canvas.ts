import { Canvas, Command, type Graphics, System, Timer } from 'softkey/midp';
import type { Pocket } from './pocket';
import { LEVELS, MATCH_MS } from './rules/match';
import { type PlayEvent, tick } from './rules/play';
import type { Sounds } from './sounds';
import { Task } from './task';
import { Layout } from './view/layout';
import { Scene } from './view/scene';

/** The game's screen. Its timer runs while it shows. */
export class CourtCanvas extends Canvas {
  private readonly layout = new Layout(this);
  private readonly scene = new Scene(this.layout);
  /** The game action of each key that is down. */
  private readonly held = new Map<number, number>();
  private shoot = false;
  private command = new Command('Pause', Command.SCREEN, 1);
  private timer: Timer | null = null;
  /** The phone time of the last tick. */
  private tickedAt = 0;

  constructor(
    private readonly pocket: Pocket,
    private readonly sounds: Sounds,
    private readonly showMenu: () => void,
  ) {
    super();
    this.addCommand(this.command);
    this.setCommandListener({ commandAction: () => this.leave() });
  }

  paint(g: Graphics): void {
    // A full-screen canvas has no soft key labels but those that it draws.
    const label = this.layout.fullScreen ? this.command.getLabel() : null;
    this.layout.draw(g, this.scene.render(this.pocket.match, label));
  }

  override showNotify(): void {
    const { level, timeLeft } = this.pocket.match;
    const { period } = LEVELS[level];
    this.tickedAt = System.currentTimeMillis();
    this.timer = new Timer();
    this.timer.scheduleAtFixedRate(new Task(() => this.catchUp(period)), period, period);
    if (timeLeft === MATCH_MS) this.sounds.play('whistle');
  }

  override hideNotify(): void {
    this.leave();
  }

  override keyPressed(key: number): void {
    const action = this.getGameAction(key);
    if (action === Canvas.FIRE) this.shoot = true;
    else this.held.set(key, action);
  }

  override keyReleased(key: number): void {
    this.held.delete(key);
  }

  /** A handset that paints slowly makes up the ticks that it has missed, so that the clock stays true. */
  private catchUp(period: number): void {
    for (const now = System.currentTimeMillis(); this.tickedAt + period <= now; this.tickedAt += period) {
      this.advance();
    }
  }

  private advance(): void {
    const actions = [...this.held.values()];
    const axis = (less: number, more: number): number =>
      Number(actions.includes(more)) - Number(actions.includes(less));
    const input = {
      dx: axis(Canvas.LEFT, Canvas.RIGHT),
      dy: axis(Canvas.UP, Canvas.DOWN),
      shoot: this.shoot,
    };
    this.shoot = false;
    tick(this.pocket.match, input, (event) => this.happened(event));
    this.scene.update(this.pocket.match);
    this.layout.repaintPicture();
  }

  private happened(event: PlayEvent): void {
    this.sounds.play(event);
    if (event === 'humanScores' || event === 'computerScores') {
      this.scene.celebrate(event === 'humanScores');
      this.pocket.save();
    } else if (event === 'end') {
      this.timer?.cancel();
      this.pocket.save();
      this.removeCommand(this.command);
      this.command = new Command('Menu', Command.SCREEN, 1);
      this.addCommand(this.command);
    }
  }

  /** Freezes the game and goes to the menu, once. */
  private leave(): void {
    if (this.timer === null) return;
    this.timer.cancel();
    this.timer = null;
    this.sounds.stop();
    this.pocket.save();
    this.showMenu();
  }
}
