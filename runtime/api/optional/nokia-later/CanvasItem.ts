import { checkImageAnchor } from '#api/drawing/anchor';
import { IllegalArgumentException, IllegalStateException } from '#api/java/lang/exceptions';
import { Canvas, canvasViewOf } from '#api/javax/microedition/lcdui/Canvas';
import { CustomItem } from '#api/javax/microedition/lcdui/CustomItem';
import { positive, within } from '#api/javax/microedition/media/arguments';
import type { Box } from '#api/ui/box';
import type { CanvasOverlay } from '#api/ui/canvas-overlay';
import type { CanvasView } from '#api/ui/canvas-view';

/** Where an item lies on its parent. */
export class Mounting {
  parent: Canvas | CustomItem | null = null;
  box: Box = { x: 0, y: 0, width: 1, height: 1 };
  isVisible = false;
  overlay: CanvasOverlay = { draw() {} };

  /** Null unless the parent is a Canvas. */
  get view(): CanvasView | null {
    return this.parent instanceof Canvas ? canvasViewOf(this.parent) : null;
  }

  requireParent(): void {
    if (this.parent === null) throw new IllegalStateException('The item has no parent');
  }

  repaint(): void {
    const { x, y, width, height } = this.box;
    this.view?.repaint(x, y, width, height);
  }

  /** Paints again where the item was, and where it is. */
  move(changes: Partial<Box>): void {
    this.repaint();
    this.box = { ...this.box, ...changes };
    this.repaint();
  }

  /** Null takes it out of the parent's overlays. */
  stackAt(index: number | null): void {
    const overlays = this.view?.overlays ?? [];
    if (overlays.includes(this.overlay)) overlays.splice(overlays.indexOf(this.overlay), 1);
    if (index !== null) overlays.splice(index, 0, this.overlay);
    this.repaint();
  }
}

export let mountingOf: (item: CanvasItem) => Mounting;

/** Something that the system draws over a Canvas. It is hidden at first. */
export abstract class CanvasItem {
  static readonly SCALE_NOT_ALLOWED = 0;
  static readonly SCALE_NEAREST = 1;
  static readonly SCALE_AVERAGE = 2;

  readonly #mounting = new Mounting();
  #isScalable = false;

  static {
    mountingOf = (item) => item.#mounting;
  }

  protected static isValidImageAnchor(anchor: number): boolean {
    try {
      checkImageAnchor(anchor);
      return true;
    } catch {
      return false;
    }
  }

  getParent(): object | null {
    return this.#mounting.parent;
  }

  setParent(theParent: object | null): void {
    const mounting = this.#mounting;
    if (theParent === mounting.parent) return;
    if (
      theParent !== null &&
      (mounting.parent !== null || !(theParent instanceof Canvas || theParent instanceof CustomItem))
    )
      throw new IllegalArgumentException('An item has one parent, which is a Canvas or a CustomItem');
    mounting.stackAt(null);
    mounting.parent = theParent;
    mounting.isVisible &&= theParent !== null;
    mounting.stackAt(Infinity);
  }

  setSize(width: number, height: number): void;
  setSize(x: number, y: number, width: number, height: number): void;
  setSize(...numbers: number[]): void {
    const [width, height] = numbers.slice(-2).map((side) => positive(side, 'size'));
    this.#mounting.move(
      numbers.length === 4 ? { x: numbers[0] | 0, y: numbers[1] | 0, width, height } : { width, height },
    );
  }

  getWidth(): number {
    return this.#mounting.box.width;
  }

  getHeight(): number {
    return this.#mounting.box.height;
  }

  setPosition(x: number, y: number): void {
    this.#mounting.move({ x: x | 0, y: y | 0 });
  }

  getPositionX(): number {
    return this.#mounting.box.x;
  }

  getPositionY(): number {
    return this.#mounting.box.y;
  }

  /** An item lies over those of a lower number. */
  setZPosition(z: number): void {
    this.#mounting.requireParent();
    this.#mounting.stackAt(within(z, 0, 0x7fffffff, 'position'));
  }

  getZPosition(): number {
    const mounting = this.#mounting;
    mounting.requireParent();
    return mounting.view?.overlays.indexOf(mounting.overlay) ?? 0;
  }

  isVisible(): boolean {
    return this.#mounting.isVisible;
  }

  setVisible(visible: boolean): void {
    this.#mounting.requireParent();
    this.#mounting.isVisible = Boolean(visible);
    this.#mounting.repaint();
  }

  setScalingMode(scaleMode: number, _aspectRatioPreserved: boolean, anchor: number): void {
    checkImageAnchor(anchor | 0);
    this.#isScalable =
      within(scaleMode, CanvasItem.SCALE_NOT_ALLOWED, CanvasItem.SCALE_AVERAGE, 'mode') !==
      CanvasItem.SCALE_NOT_ALLOWED;
  }

  /** If scaling is allowed, it takes the arguments of `setSize` and does the same. */
  scale(...numbers: [number, number] | [number, number, number, number]): void {
    if (this.#isScalable)
      CanvasItem.prototype.setSize.apply(this, numbers as [number, number, number, number]);
  }
}
