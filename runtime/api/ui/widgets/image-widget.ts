import type { Graphics } from '#api/javax/microedition/lcdui/Graphics';
import type { ImageSnapshot } from '../image-snapshot';
import type { Visit } from '../view';
import { BUTTON, PLAIN } from './directives';
import { Widget } from './widget';

/** An ImageItem. Of an image wider than the Form, the middle shows. */
export class ImageWidget extends Widget {
  snapshot: ImageSnapshot | null = null;
  altText: string | null = null;

  constructor(readonly appearance: number) {
    super();
  }

  /** The room for a button's border or the mark of the focus. */
  get #inset(): number {
    return this.snapshot !== null && (this.appearance !== PLAIN || this.isFocusable) ? 3 : 0;
  }

  override names(): string[] {
    return this.isFocusable ? [this.label ?? '', this.altText ?? ''] : [];
  }

  override trace(visit: Visit): void {
    super.trace(visit);
    visit(this.snapshot);
  }

  protected override get maximumWidth(): number {
    return this.phone.profile.screen.width;
  }

  protected naturalWidth(): number {
    return (this.snapshot?.copy.getWidth() ?? 0) + 2 * this.#inset;
  }

  protected heightAt(): number {
    return (this.snapshot?.copy.getHeight() ?? 0) + 2 * this.#inset;
  }

  protected drawContent(g: Graphics, width: number, height: number, focused: boolean): void {
    if (this.snapshot === null) return;
    const { copy } = this.snapshot;
    g.drawImage(copy, (width - copy.getWidth()) >> 1, (height - copy.getHeight()) >> 1, 0);
    if (!focused && this.appearance !== BUTTON) return;
    g.translate(1, 1);
    this.drawBorder(g, width - 2, height - 2, focused);
    g.translate(-1, -1);
  }
}
