import { optionalText } from '#api/ui/checks';
import { pictureOf } from '#api/ui/picture';
import { ImageWidget } from '#api/ui/widgets/image-widget';
import type { Image } from './Image';
import { Item, checkAppearance } from './Item';

/** An image in a Form. A mutable one shows as it was when it was set. */
export class ImageItem extends Item {
  readonly #widget: ImageWidget;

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
    widget.picture = pictureOf(image);
    widget.altText = optionalText(altText);
  }

  getImage(): Image | null {
    return this.#widget.picture?.image ?? null;
  }

  setImage(image: Image | null): void {
    this.#widget.picture = pictureOf(image);
    this.#widget.resized();
  }

  getAltText(): string | null {
    return this.#widget.altText;
  }

  setAltText(text: string | null): void {
    this.#widget.altText = optionalText(text);
  }

  getAppearanceMode(): number {
    return this.#widget.appearance;
  }
}
