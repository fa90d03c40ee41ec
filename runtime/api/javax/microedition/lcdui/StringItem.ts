import { optionalText } from '#api/ui/checks';
import { StringWidget } from '#api/ui/widgets/string-widget';
import type { Font } from './Font';
import { Item, checkAppearance } from './Item';

/** Text in a Form. With a command it is a link or a button. */
export class StringItem extends Item {
  readonly #widget: StringWidget;

  constructor(label: string | null, text: string | null, appearanceMode: number = Item.PLAIN) {
    const widget = new StringWidget(checkAppearance(appearanceMode));
    super(widget, label);
    this.#widget = widget;
    widget.string = optionalText(text);
  }

  getText(): string | null {
    return this.#widget.string;
  }

  setText(text: string | null): void {
    this.#widget.string = optionalText(text);
    this.#widget.resized();
  }

  getFont(): Font {
    return this.#widget.font;
  }

  setFont(font: Font | null): void {
    this.#widget.ownFont = font ?? null;
    this.#widget.resized();
  }

  getAppearanceMode(): number {
    return this.#widget.appearance;
  }
}
