import { IllegalArgumentException, IllegalStateException } from '#api/java/lang/exceptions';
import { SpacerWidget } from '#api/ui/widgets/spacer-widget';
import type { Command } from './Command';
import { Item } from './Item';

/** Blank room in a Form. It can have no label and no commands. */
export class Spacer extends Item {
  readonly #widget: SpacerWidget;

  constructor(minWidth: number, minHeight: number) {
    const widget = new SpacerWidget();
    super(widget, null);
    this.#widget = widget;
    this.#resize(minWidth | 0, minHeight | 0);
  }

  setMinimumSize(minWidth: number, minHeight: number): void {
    this.#resize(minWidth | 0, minHeight | 0);
  }

  override addCommand(_command: Command): void {
    throw new IllegalStateException('A Spacer cannot have commands');
  }

  override setDefaultCommand(_command: Command | null): void {
    throw new IllegalStateException('A Spacer cannot have commands');
  }

  override setLabel(_label: string | null): void {
    throw new IllegalStateException('A Spacer cannot have a label');
  }

  #resize(width: number, height: number): void {
    if (width < 0 || height < 0) throw new IllegalArgumentException(`${width}x${height} is no size`);
    this.#widget.width = width;
    this.#widget.height = height;
    this.#widget.resized();
  }
}
