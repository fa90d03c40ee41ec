import { type Graphics, createGraphics, resetGraphics } from '#api/javax/microedition/lcdui/Graphics';
import { type Blocking, type KeyName, type Coroutine, andThen, pending, sequence } from '#kernel';
import { type Box, Damage, clamp } from '../box';
import { type Arrow, GAME_ACTIONS, Keypad, isSoftKey } from '../keypad';
import { type InputCallbacks, sendKey, sendPointer, sendText } from '../low-level-input';
import type { Span } from '../spans';
import type { KeyPhase, PointerKind } from '../view';
import { EXPAND } from './directives';
import { Widget } from './widget';

/** The methods that a subclass of CustomItem overrides. */
interface CustomItemCallbacks extends InputCallbacks {
  getMinContentWidth(): Blocking<number>;
  getMinContentHeight(): Blocking<number>;
  getPrefContentWidth(height: number): Blocking<number>;
  getPrefContentHeight(width: number): Blocking<number>;
  sizeChanged(width: number, height: number): Blocking<void>;
  paint(g: Graphics, width: number, height: number): Blocking<void>;
  traverse(direction: number, width: number, height: number, visible: Int32Array): Blocking<boolean>;
  traverseOut(): Blocking<void>;
  showNotify(): Blocking<void>;
  hideNotify(): Blocking<void>;
}

const MAX_HEIGHT = 1 << 20;

/** A CustomItem. Its sizes are asked for ahead of the layout, because the midlet's answers may block. */
export class CustomWidget extends Widget {
  /** Set by `invalidate`: the item is to be asked where its traversal stands. */
  mustRetraverse = false;
  /** The Form's viewport, in the content's coordinates. */
  sight: () => Box = () => this.box;
  #least = { width: 0, height: 0 };
  #preferred = { width: 0, height: 0 };
  #toldSize = '';
  #graphics: Graphics | null = null;
  /** The item's own traversal location, or null if it has none. */
  #location: Span | null = null;

  get item(): CustomItemCallbacks {
    return this.owner as unknown as CustomItemCallbacks;
  }

  override get isFocusable(): boolean {
    return true;
  }

  override get takesDrags(): boolean {
    return true;
  }

  override get focusSpan(): Span {
    if (this.#location === null) return super.focusSpan;
    const { y } = this.content;
    return { top: y + this.#location.top, bottom: y + this.#location.bottom };
  }

  override measure(): Blocking<void> {
    return sequence(this.#measure());
  }

  override enter(arrow: Arrow | null): Blocking<void> {
    this.mustRetraverse = false;
    this.#location = null;
    return andThen(this.#traverse(arrow), () => {});
  }

  override leave(): Blocking<void> {
    return this.item.traverseOut();
  }

  override move(arrow: Arrow): Blocking<boolean> {
    return this.#location !== null && this.#traverse(arrow);
  }

  override key(phase: KeyPhase, key: KeyName): Blocking<unknown> {
    if (!isSoftKey(key)) return sendKey(this.item, phase, this.phone.service(Keypad).codeOf(key));
  }

  override type(text: string): Blocking<unknown> {
    return sequence(sendText(this.item, text));
  }

  override pointer(kind: PointerKind, x: number, y: number): Blocking<unknown> {
    return sendPointer(this.item, kind, x, y);
  }

  tellSize(): Blocking<void> {
    const { width, height } = this.content;
    const size = `${width}x${height}`;
    if (size === this.#toldSize) return;
    this.#toldSize = size;
    return this.item.sizeChanged(width, height);
  }

  /** Has the midlet paint what is in sight of the content, whose corner is at `x` and `y` on the screen. */
  *paint(x: number, y: number): Coroutine<void> {
    const { width, height } = this.content;
    const clip = this.#partInSight();
    if (clip.isEmpty || this.container === null) return;
    const g = (this.#graphics ??= createGraphics(this.container.panel.surface, this.phone, 'display'));
    resetGraphics(g, x, y, width, height, clip);
    try {
      yield* pending(this.item.paint(g, width, height));
    } finally {
      resetGraphics(g, 0, 0, 0, 0);
    }
  }

  protected override get maximumWidth(): number {
    return this.phone.profile.screen.width;
  }

  protected naturalWidth(): number {
    return this.#preferred.width;
  }

  protected override leastWidth(): number {
    return this.#least.width;
  }

  protected heightAt(): number {
    return this.#preferred.height;
  }

  protected override leastHeight(): number {
    return this.#least.height;
  }

  protected drawContent(g: Graphics, width: number, height: number, focused: boolean): void {
    if (!focused || this.#location !== null) return;
    g.setColor(this.theme.colours.highlight);
    g.drawRect(-1, -1, width + 1, height + 1);
  }

  *#measure(): Coroutine<void> {
    const { item, lockedWidth, lockedHeight } = this;
    const limit = this.maximumWidth;
    const { contentWidth } = this.theme;
    const leastWidth = clamp((yield* pending(item.getMinContentWidth())) | 0, 0, limit);
    const leastHeight = clamp((yield* pending(item.getMinContentHeight())) | 0, 0, MAX_HEIGHT);
    this.#least = { width: leastWidth, height: leastHeight };
    const offered = lockedHeight < 0 ? -1 : Math.max(0, lockedHeight - this.labelHeight(contentWidth));
    const preferred = this.#preferred;
    preferred.width = clamp((yield* pending(item.getPrefContentWidth(offered))) | 0, 0, limit);
    const width =
      lockedWidth < 0 && this.layout & EXPAND
        ? Math.max(contentWidth, this.preferredWidth)
        : this.preferredWidth;
    preferred.height = clamp((yield* pending(item.getPrefContentHeight(width))) | 0, 0, MAX_HEIGHT);
  }

  #partInSight(): Damage {
    const { content } = this;
    const sight = this.sight();
    const part = new Damage();
    part.add(sight.x - content.x, sight.y - content.y, sight.width, sight.height, content);
    return part;
  }

  #traverse(arrow: Arrow | null): Blocking<boolean> {
    const sight = this.sight();
    const { x, y, width, height } = this.#partInSight();
    const rectangle = Int32Array.of(x, y, width, height);
    const direction = arrow === null ? 0 : GAME_ACTIONS[arrow];
    return andThen(this.item.traverse(direction, sight.width, sight.height, rectangle), (within) => {
      if (!within) return false;
      const top = clamp(rectangle[1], 0, this.content.height);
      this.#location = { top, bottom: top + clamp(rectangle[3], 1, sight.height) };
      return true;
    });
  }
}
