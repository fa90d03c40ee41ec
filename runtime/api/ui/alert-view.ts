import { Command } from '#api/javax/microedition/lcdui/Command';
import { Graphics } from '#api/javax/microedition/lcdui/Graphics';
import type { Blocking } from '#kernel';
import { type Action, commandAction, retreatOf } from './actions';
import { Alarm } from './alarm';
import { type AlertStyle, drawAlertSign, soundAlert } from './alert-styles';
import type { ImageSnapshot } from './image-snapshot';
import { ScreenView } from './screen-view';
import { type Line, wrap } from './text-lines';
import type { ScreenKind, View, Visit } from './view';
import type { GaugeWidget } from './widgets/gauge-widget';
import type { Container } from './widgets/widget';

export const FOREVER = -2;
export const DEFAULT_TIMEOUT_MS = 2000;
// It is sealed because all launches share it.
export const DISMISS_COMMAND: Command = Object.seal(new Command('', Command.OK, 0));

/** An Alert: an image or the sign of its type, its text and its gauge, one below another. */
export class AlertView extends ScreenView implements Container {
  readonly kind: ScreenKind = 'alert';
  string: string | null = null;
  snapshot: ImageSnapshot | null = null;
  style: AlertStyle | null = null;
  indicator: GaugeWidget | null = null;
  timeout = DEFAULT_TIMEOUT_MS;
  /** Where the default listener goes on to. */
  next: View | null = null;

  readonly #alarm = new Alarm(this.phone, () => this.phone.events.post(() => this.#expire()));
  /** When the present timeout began. */
  #since = 0;
  #wrapped = { string: '', lines: [] as Line[] };

  /** An Alert with a choice to make, or too much to read without scrolling, waits for the user. */
  get effectiveTimeout(): number {
    return this.commands.size > 1 || this.contentHeight > this.height ? FOREVER : this.timeout;
  }

  protected get contentHeight(): number {
    return this.#heightWith(this.#signSize);
  }

  /** The sign is left out if the text needs its room. */
  get #signSize(): number {
    const size = 2 * this.theme.strip;
    return this.snapshot === null && this.style !== null && this.#heightWith(size) <= this.height ? size : 0;
  }

  get #lines(): Line[] {
    const string = this.string?.trimEnd() ?? '';
    if (string !== this.#wrapped.string) {
      this.#wrapped = { string, lines: string === '' ? [] : wrap(string, this.theme.font, this.width) };
    }
    return this.#wrapped.lines;
  }

  resized(): void {
    this.changed();
  }

  edited(): void {}

  restartTimeout(): void {
    this.#since = this.phone.now;
    this.changed();
  }

  override actions(): Action[] {
    const actions = this.commandActions();
    return actions.length > 0
      ? actions
      : [commandAction(DISMISS_COMMAND, () => this.invoke(DISMISS_COMMAND))];
  }

  override primary(): Action | null {
    const actions = this.actions();
    return actions.find((action) => retreatOf([action]) === null) ?? null;
  }

  override invoke(command: Command): Blocking<unknown> {
    this.#since = Infinity;
    this.#alarm.cancel();
    if (this.listener !== null) return super.invoke(command);
    if (this.stage.requested === this) this.stage.request(this.next);
  }

  text(): string[] {
    return this.string ? [this.string] : [];
  }

  override trace(visit: Visit): number {
    visit(this.snapshot);
    visit(this.next?.owner);
    return super.trace(visit);
  }

  protected override shown(uncovered: boolean): void {
    this.#since = this.phone.now;
    if (uncovered) return;
    this.scroll = 0;
    if (this.style !== null) soundAlert(this.style);
  }

  protected override hidden(): void {
    this.#alarm.cancel();
  }

  protected layOut(): void {
    const timeout = this.effectiveTimeout;
    if (timeout === FOREVER || this.#since === Infinity) this.#alarm.cancel();
    else this.#alarm.set(Math.max(0, this.#since + timeout - this.phone.now));
  }

  protected drawContent(g: Graphics): void {
    const { font, gap, colours, scrollBar } = this.theme;
    const { snapshot, indicator, width } = this;
    const spare = this.height - this.contentHeight;
    const sign = this.#signSize;
    if (spare >= 0) g.translate(scrollBar >> 1, (spare * 2) / 5);
    let y = gap;
    if (snapshot !== null) g.drawImage(snapshot.copy, width >> 1, y, Graphics.TOP | Graphics.HCENTER);
    if (sign > 0) drawAlertSign(g, this.theme, this.style!, (width - sign) >> 1, y, sign);
    if (snapshot !== null || sign > 0) y += (snapshot?.copy.getHeight() ?? sign) + gap;
    g.setColor(colours.foreground);
    g.setFont(font);
    for (const line of this.#lines) {
      const inSight = y > this.scroll - font.getHeight() && y < this.scroll + this.height;
      if (inSight) g.drawString(line.text, spare >= 0 ? (width - line.width) >> 1 : 0, y, 0);
      y += font.getHeight();
    }
    if (indicator === null) return;
    indicator.box = { x: 0, y: y + gap, width, height: indicator.preferredHeight(width) };
    indicator.draw(g, false);
  }

  #heightWith(signSize: number): number {
    const { font, gap } = this.theme;
    const image = this.snapshot?.copy.getHeight() ?? signSize;
    const gauge = this.indicator === null ? 0 : this.indicator.preferredHeight(this.width) + gap;
    return gap + (image > 0 ? image + gap : 0) + this.#lines.length * font.getHeight() + gauge + gap;
  }

  #expire(): Blocking<unknown> {
    const timeout = this.effectiveTimeout;
    // The event may have waited behind one that changed the Alert.
    const isDue = timeout !== FOREVER && this.phone.now + 1 > this.#since + timeout;
    const [command = DISMISS_COMMAND] = this.commands;
    return isDue && this.isShown && this.stage.requested === this && this.invoke(command);
  }
}
