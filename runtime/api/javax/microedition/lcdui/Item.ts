import { IllegalArgumentException, IllegalStateException } from '#api/java/lang/exceptions';
import { declareFacts } from '#api/member-facts';
import { type KeptText, handBack, keepOptionalText } from '#api/java/lang/kept-text';
import { checkCommand } from '#api/ui/actions';
import { optionalText } from '#api/ui/checks';
import * as directive from '#api/ui/widgets/directives';
import { Widget } from '#api/ui/widgets/widget';
import { andThen, traceWith } from '#kernel';
import type { Command } from './Command';
import type { ItemCommandListener } from './ItemCommandListener';

export let widgetOf: (item: Item) => Widget;

export function checkAppearance(mode: number): number {
  if (mode !== directive.PLAIN && mode !== directive.HYPERLINK && mode !== directive.BUTTON) {
    throw new IllegalArgumentException(`${mode} is not an appearance mode`);
  }
  return mode;
}

/** A part of a Form. It has a label, layout directives, and commands that show while it has the focus. */
export abstract class Item {
  static readonly LAYOUT_DEFAULT = 0;
  static readonly LAYOUT_LEFT = directive.LEFT;
  static readonly LAYOUT_RIGHT = directive.RIGHT;
  static readonly LAYOUT_CENTER = directive.CENTER;
  static readonly LAYOUT_TOP = directive.TOP;
  static readonly LAYOUT_BOTTOM = directive.BOTTOM;
  static readonly LAYOUT_VCENTER = directive.VCENTER;
  static readonly LAYOUT_NEWLINE_BEFORE = directive.NEWLINE_BEFORE;
  static readonly LAYOUT_NEWLINE_AFTER = directive.NEWLINE_AFTER;
  static readonly LAYOUT_SHRINK = directive.SHRINK;
  static readonly LAYOUT_EXPAND = directive.EXPAND;
  static readonly LAYOUT_VSHRINK = directive.VSHRINK;
  static readonly LAYOUT_VEXPAND = directive.VEXPAND;
  static readonly LAYOUT_2 = directive.MIDP_2;
  static readonly PLAIN = directive.PLAIN;
  static readonly HYPERLINK = directive.HYPERLINK;
  static readonly BUTTON = directive.BUTTON;

  readonly #widget: Widget;
  #label: KeptText | null;

  static {
    widgetOf = (item) => item.#widget;
    traceWith(Item, (item, visit) => {
      visit(item.#label);
      item.#widget.trace(visit);
      return 0;
    });
  }

  /** Not for midlets, which extend CustomItem. */
  protected constructor(widget: object, label: string | null) {
    if (!(widget instanceof Widget)) throw new IllegalStateException('Extend CustomItem or another item');
    this.#widget = widget;
    widget.owner = this;
    this.#label = keepOptionalText(label);
    widget.label = optionalText(this.#label);
  }

  getLabel(): string | null {
    return handBack(this.#label);
  }

  setLabel(label: string | null): void {
    const widget = this.#change();
    this.#label = keepOptionalText(label);
    widget.label = optionalText(this.#label);
  }

  getLayout(): number {
    return this.#widget.layout;
  }

  setLayout(layout: number): void {
    const widget = this.#change();
    if (layout & ~directive.ALL) throw new IllegalArgumentException(`${layout} is not a layout directive`);
    widget.layout = layout | 0;
  }

  addCommand(command: Command): void {
    this.#change().commands.add(checkCommand(command));
  }

  removeCommand(command: Command | null): void {
    const widget = this.#widget;
    if (command === widget.defaultCommand) widget.defaultCommand = null;
    if (widget.commands.delete(command!)) widget.resized();
  }

  /** Sets the command that the fire key or a tap gives, and adds it. */
  setDefaultCommand(command: Command | null): void {
    const widget = this.#change();
    if (command != null) widget.commands.add(checkCommand(command));
    widget.defaultCommand = command ?? null;
  }

  setItemCommandListener(listener: ItemCommandListener | null): void {
    this.#change().listener = listener ?? null;
  }

  getMinimumWidth(): number {
    return this.#measure((widget) => widget.minimumWidth);
  }

  getMinimumHeight(): number {
    return this.#measure((widget) => widget.minimumHeight(widget.preferredWidth));
  }

  getPreferredWidth(): number {
    return this.#measure((widget) => widget.preferredWidth);
  }

  getPreferredHeight(): number {
    return this.#measure((widget) => widget.preferredHeight(widget.preferredWidth));
  }

  /** Locks the preferred width and height. -1 leaves one to the contents. */
  setPreferredSize(width: number, height: number): void {
    const widget = this.#change();
    if ((width | 0) < -1 || (height | 0) < -1)
      throw new IllegalArgumentException(`${width}x${height} is no size`);
    widget.lockedWidth = width | 0;
    widget.lockedHeight = height | 0;
  }

  /** Has the Form's ItemStateListener called, as after a change by the user. */
  notifyStateChanged(): void {
    const widget = this.#widget;
    const { container } = widget;
    if (container?.kind !== 'form') throw new IllegalStateException('The item is not in a Form');
    widget.phone.events.post(() => container.edited(widget));
  }

  /** The widget, for a change that an Alert does not allow. */
  #change(): Widget {
    if (this.#widget.container?.kind === 'alert') throw new IllegalStateException('The item is in an Alert');
    this.#widget.resized();
    return this.#widget;
  }

  /** Only the size methods of a Java CustomItem can block here, and the bridge waits for those. */
  #measure(size: (widget: Widget) => number): number {
    return andThen(this.#widget.measure(), () => size(this.#widget)) as number;
  }
}

declareFacts(Item, { keepsStrings: ['setLabel'] });
