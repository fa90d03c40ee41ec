import { IllegalArgumentException } from '#api/java/lang/exceptions';
import { declareFacts } from '#api/member-facts';
import { traceWith } from '#kernel';
import { type KeptText, handBack, keepOptionalText } from '#api/java/lang/kept-text';
import { AlertView, DEFAULT_TIMEOUT_MS, DISMISS_COMMAND, FOREVER } from '#api/ui/alert-view';
import { optionalText } from '#api/ui/checks';
import { snapshotOf } from '#api/ui/image-snapshot';
import { GaugeWidget } from '#api/ui/widgets/gauge-widget';
import type { Widget } from '#api/ui/widgets/widget';
import { type AlertType, styleOf } from './AlertType';
import type { Command } from './Command';
import type { Gauge } from './Gauge';
import type { Image } from './Image';
import { widgetOf } from './Item';
import { Screen } from './Screen';

/** A message that shows for a time, or until it is dismissed. Without a listener, the next screen follows. */
export class Alert extends Screen {
  static readonly FOREVER = FOREVER;
  /** The command of an Alert that has been given none. */
  static readonly DISMISS_COMMAND: Command = DISMISS_COMMAND;

  readonly #view: AlertView;
  #text: KeptText | null;
  #type: AlertType | null;

  static {
    traceWith(this, (self, visit) => (visit(self.#text), 0));
  }

  constructor(
    title: string | null,
    alertText: string | null = null,
    alertImage: Image | null = null,
    alertType: AlertType | null = null,
  ) {
    const view = new AlertView();
    super(view);
    super.setTitle(title);
    this.#view = view;
    this.#type = alertType;
    this.#text = keepOptionalText(alertText);
    view.string = optionalText(this.#text);
    view.snapshot = snapshotOf(alertImage);
    view.style = alertType && styleOf(alertType);
  }

  getString(): string | null {
    return handBack(this.#text);
  }

  setString(text: string | null): void {
    this.#text = keepOptionalText(text);
    this.#view.string = optionalText(this.#text);
    this.#view.changed();
  }

  getImage(): Image | null {
    return this.#view.snapshot?.original ?? null;
  }

  setImage(image: Image | null): void {
    this.#view.snapshot = snapshotOf(image);
    this.#view.changed();
  }

  getType(): AlertType | null {
    return this.#type;
  }

  setType(type: AlertType | null): void {
    this.#view.style = type == null ? null : styleOf(type);
    this.#type = type ?? null;
    this.#view.changed();
  }

  getDefaultTimeout(): number {
    return DEFAULT_TIMEOUT_MS;
  }

  /** FOREVER also for an Alert that has several commands, or that must be scrolled. */
  getTimeout(): number {
    return this.#view.effectiveTimeout;
  }

  setTimeout(time: number): void {
    const timeout = time | 0;
    if (timeout <= 0 && timeout !== FOREVER) throw new IllegalArgumentException(`${time} is not a timeout`);
    this.#view.timeout = timeout;
    this.#view.restartTimeout();
  }

  getIndicator(): Gauge | null {
    return (this.#view.indicator?.owner as Gauge | undefined) ?? null;
  }

  /** The gauge must be bare: not interactive, in no Form, with no label, commands, size or layout. */
  setIndicator(indicator: Gauge | null): void {
    const view = this.#view;
    const widget = indicator == null ? null : widgetOf(indicator);
    if (widget === view.indicator) return;
    if (widget !== null && !isBareGauge(widget)) {
      throw new IllegalArgumentException('The gauge does not meet the restrictions for an Alert');
    }
    if (view.indicator !== null) view.indicator.container = null;
    view.indicator = widget;
    if (widget !== null) widget.container = view;
    view.changed();
  }

  override addCommand(command: Command): void {
    if (command !== DISMISS_COMMAND) super.addCommand(command);
  }
}

function isBareGauge(widget: Widget): widget is GaugeWidget {
  const { container, commands, listener, label, lockedWidth, lockedHeight, layout } = widget;
  const isUnused = container === null && commands.size === 0 && listener === null && label === null;
  const isFree = lockedWidth < 0 && lockedHeight < 0 && layout === 0;
  return widget instanceof GaugeWidget && !widget.isInteractive && isUnused && isFree;
}

declareFacts(Alert, { keepsStrings: ['<init>', 'setString'] });
