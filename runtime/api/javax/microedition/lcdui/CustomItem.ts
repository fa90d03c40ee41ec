import { Keypad } from '#api/ui/keypad';
import { declareFacts } from '#api/member-facts';
import { CustomWidget } from '#api/ui/widgets/custom-widget';
import type { Blocking } from '#kernel';
import type { Graphics } from './Graphics';
import { Item } from './Item';

/** An item that the midlet sizes and paints itself, and which gets keys while it has the focus. */
export abstract class CustomItem extends Item {
  protected static readonly NONE = 0;
  protected static readonly TRAVERSE_HORIZONTAL = 1;
  protected static readonly TRAVERSE_VERTICAL = 2;
  protected static readonly KEY_PRESS = 4;
  protected static readonly KEY_RELEASE = 8;
  protected static readonly KEY_REPEAT = 0x10;
  protected static readonly POINTER_PRESS = 0x20;
  protected static readonly POINTER_RELEASE = 0x40;
  protected static readonly POINTER_DRAG = 0x80;

  readonly #widget: CustomWidget;

  constructor(label: string | null) {
    const widget = new CustomWidget();
    super(widget, label);
    this.#widget = widget;
  }

  getGameAction(keyCode: number): number {
    return this.#widget.phone.service(Keypad).actionOf(keyCode | 0);
  }

  protected abstract getMinContentWidth(): number;

  protected abstract getMinContentHeight(): number;

  /** `height` is -1 if it is not yet known. */
  protected abstract getPrefContentWidth(height: number): number;

  protected abstract getPrefContentHeight(width: number): number;

  protected abstract paint(g: Graphics, width: number, height: number): Blocking<void>;

  protected getInteractionModes(): number {
    const traversal = CustomItem.TRAVERSE_HORIZONTAL | CustomItem.TRAVERSE_VERTICAL;
    const keys = CustomItem.KEY_PRESS | CustomItem.KEY_RELEASE | CustomItem.KEY_REPEAT;
    const pointer = CustomItem.POINTER_PRESS | CustomItem.POINTER_RELEASE | CustomItem.POINTER_DRAG;
    return traversal | keys | (this.#widget.phone.profile.pointer ? pointer : 0);
  }

  /** Says that the item's size or its traversal location may have changed. */
  protected invalidate(): void {
    this.#widget.mustRetraverse = true;
    this.#widget.resized();
  }

  /** Asks for a paint soon. Its clip is all of the item that is in sight. */
  protected repaint(): void;
  protected repaint(x: number, y: number, width: number, height: number): void;
  protected repaint(): void {
    this.#widget.changed();
  }

  /**
   * Called when the focus comes, and at each arrow key while it stays. Return true to keep the key within
   * the item, after writing the rectangle to show (x, y, width, height) into `visRect`.
   */
  protected traverse(
    _dir: number,
    _viewportWidth: number,
    _viewportHeight: number,
    _visRect: Int32Array,
  ): Blocking<boolean> {
    return false;
  }

  protected traverseOut(): Blocking<void> {}

  protected sizeChanged(_width: number, _height: number): Blocking<void> {}

  protected showNotify(): Blocking<void> {}

  protected hideNotify(): Blocking<void> {}

  protected keyPressed(_keyCode: number): Blocking<void> {}

  protected keyRepeated(_keyCode: number): Blocking<void> {}

  protected keyReleased(_keyCode: number): Blocking<void> {}

  protected pointerPressed(_x: number, _y: number): Blocking<void> {}

  protected pointerDragged(_x: number, _y: number): Blocking<void> {}

  protected pointerReleased(_x: number, _y: number): Blocking<void> {}
}

declareFacts(CustomItem, { keepsStrings: ['<init>'] });
