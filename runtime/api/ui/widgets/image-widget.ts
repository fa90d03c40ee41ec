import type { Graphics } from '#api/javax/microedition/lcdui/Graphics';
import type { Picture } from '../picture';
import type { Visit } from '../view';
import { BUTTON, PLAIN } from './directives';
import { Widget } from './widget';

/** An ImageItem. Of an image wider than the Form, the middle shows. */
export class ImageWidget extends Widget {
  picture: Picture | null = null;
  altText: string | null = null;

  constructor(readonly appearance: number) {
    super();
  }

  /** The room for a button's border or the mark of the focus. */
  get #inset(): number {
    return this.picture !== null && (this.appearance !== PLAIN || this.isFocusable) ? 3 : 0;
  }

  override names(): string[] {
    return this.isFocusable ? [this.label ?? '', this.altText ?? ''] : [];
  }

  override trace(visit: Visit): void {
    super.trace(visit);
    visit(this.picture);
  }

  protected override get maximumWidth(): number {
    return this.phone.profile.screen.width;
  }

  protected naturalWidth(): number {
    return (this.picture?.snapshot.getWidth() ?? 0) + 2 * this.#inset;
  }

  protected heightAt(): number {
    return (this.picture?.snapshot.getHeight() ?? 0) + 2 * this.#inset;
  }

  protected drawContent(g: Graphics, width: number, height: number, focused: boolean): void {
    if (this.picture === null) return;
    const { snapshot } = this.picture;
    g.drawImage(snapshot, (width - snapshot.getWidth()) >> 1, (height - snapshot.getHeight()) >> 1, 0);
    if (!focused && this.appearance !== BUTTON) return;
    g.translate(1, 1);
    this.drawBorder(g, width - 2, height - 2, focused);
    g.translate(-1, -1);
  }
}
