import { optionalText } from '#api/ui/checks';
import { declareFacts } from '#api/member-facts';
import { traceWith } from '#kernel';
import { type KeptText, handBack, keepOptionalText } from '#api/java/lang/kept-text';
import { StringWidget } from '#api/ui/widgets/string-widget';
import type { Font } from './Font';
import { Item, checkAppearance } from './Item';

/** Text in a Form. With a command it is a link or a button. */
export class StringItem extends Item {
  readonly #widget: StringWidget;
  #text: KeptText | null;

  static {
    traceWith(this, (self, visit) => (visit(self.#text), 0));
  }

  constructor(label: string | null, text: string | null, appearanceMode: number = Item.PLAIN) {
    const widget = new StringWidget(checkAppearance(appearanceMode));
    super(widget, label);
    this.#widget = widget;
    this.#text = keepOptionalText(text);
    widget.string = optionalText(this.#text);
  }

  getText(): string | null {
    return handBack(this.#text);
  }

  setText(text: string | null): void {
    this.#text = keepOptionalText(text);
    this.#widget.string = optionalText(this.#text);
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

declareFacts(StringItem, { keepsStrings: ['<init>', 'setText'] });
