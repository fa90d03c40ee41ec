import { optionalText } from '#api/ui/checks';
import { declareFacts } from '#api/member-facts';
import { traceWith } from '#kernel';
import { type KeptText, handBack, keepOptionalText } from '#api/java/lang/kept-text';
import { snapshotOf } from '#api/ui/image-snapshot';
import { ImageWidget } from '#api/ui/widgets/image-widget';
import type { Image } from './Image';
import { Item, checkAppearance } from './Item';

/** An image in a Form. A mutable one shows as it was when it was set. */
export class ImageItem extends Item {
  readonly #widget: ImageWidget;
  #altText: KeptText | null;

  static {
    traceWith(this, (self, visit) => (visit(self.#altText), 0));
  }

  constructor(
    label: string | null,
    image: Image | null,
    layout: number,
    altText: string | null,
    appearanceMode: number = Item.PLAIN,
  ) {
    const widget = new ImageWidget(checkAppearance(appearanceMode));
    super(widget, label);
    super.setLayout(layout);
    this.#widget = widget;
    widget.snapshot = snapshotOf(image);
    this.#altText = keepOptionalText(altText);
    widget.altText = optionalText(this.#altText);
  }

  getImage(): Image | null {
    return this.#widget.snapshot?.original ?? null;
  }

  setImage(image: Image | null): void {
    this.#widget.snapshot = snapshotOf(image);
    this.#widget.resized();
  }

  getAltText(): string | null {
    return handBack(this.#altText);
  }

  setAltText(text: string | null): void {
    this.#altText = keepOptionalText(text);
    this.#widget.altText = optionalText(this.#altText);
    this.#widget.resized();
  }

  getAppearanceMode(): number {
    return this.#widget.appearance;
  }
}

declareFacts(ImageItem, { keepsStrings: ['<init>', 'setAltText'] });
