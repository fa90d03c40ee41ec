import type { Graphics } from '#api/javax/microedition/lcdui/Graphics';
import type { ItemStateListener } from '#api/javax/microedition/lcdui/ItemStateListener';
import { type Blocking, type KeyName, type Coroutine, pending, sequence } from '#kernel';
import { type Action, findNamed, labelsOf } from './actions';
import { type Box, contains } from './box';
import { ENTRY_BYTES } from './choices';
import { CustomItems } from './custom-items';
import { type Cell, FormLayout } from './form-layout';
import { type Arrow, isArrow } from './keypad';
import { ScreenView } from './screen-view';
import { SearchCache } from './search-cache';
import { spanAt } from './spans';
import type { KeyPhase, NextKey, PointerKind, ScreenKind, Visit } from './view';
import { CustomWidget } from './widgets/custom-widget';
import type { StringWidget } from './widgets/string-widget';
import type { Container, Widget } from './widgets/widget';

const { max, min } = Math;

/** A Form: its items, which of them has the focus, and the keys that move it. */
export class FormView extends ScreenView implements Container {
  readonly kind: ScreenKind = 'form';
  readonly widgets: Widget[] = [];
  stateListener: ItemStateListener | null = null;

  readonly #layout = new FormLayout(this.theme.contentWidth, this.theme.gap >> 1);
  readonly #custom = new CustomItems(this);
  /** The first item whose layout is out of date. */
  #staleFrom = Infinity;
  #focus: Widget | null = null;
  /** The item that has been told that it has the focus. */
  #entered: Widget | null = null;
  /** The item to scroll to at the next layout. */
  #wanted: Widget | null = null;
  /** The item that the pointer went down on and drags in. */
  #dragged: Widget | null = null;

  readonly #entries = new SearchCache((text) => {
    const entries = this.widgets.flatMap((widget) =>
      widget.names().map((name, at) => ({ widget, name, at })),
    );
    return entries[findNamed(entries, text, ({ name }) => [name])];
  });
  readonly #commandOwners = new SearchCache(
    (label) => this.widgets[findNamed(this.widgets, label, commandLabelsOf)],
  );

  override get acceptsText(): boolean {
    return this.#focus?.acceptsText ?? false;
  }

  override get note(): string {
    return this.#focus?.note ?? '';
  }

  /** The part of the content that is in sight. */
  get sight(): Box {
    return { x: -this.theme.gap, y: this.scroll, width: this.reportedWidth, height: this.height };
  }

  /** Text keeps to the margins, but an image or a CustomItem may be this wide. */
  override get reportedWidth(): number {
    return this.viewport.width;
  }

  protected get contentHeight(): number {
    return this.#layout.height;
  }

  /** Replaces `count` items from `index` on. */
  splice(index: number, count: number, added: Widget | null): void {
    for (const removed of this.widgets.splice(index, count, ...(added ? [added] : []))) {
      removed.container = null;
      if (removed === this.#focus) this.#focus = null;
    }
    this.#invalidate(index);
    this.changed();
    if (added === null) return;
    added.container = this;
    added.index = index;
    this.resized(added);
  }

  resized(widget: Widget): void {
    this.#invalidate(widget.index);
    if (widget instanceof CustomWidget) this.#custom.invalidate(widget);
    this.changed();
  }

  edited(widget: Widget): Blocking<unknown> {
    return this.stateListener?.itemStateChanged(widget.owner);
  }

  /** Scrolls to an item, and gives it the focus if it takes it. */
  bringIntoSight(widget: Widget): void {
    if (widget.isFocusable) this.#focus = widget;
    this.#wanted = widget;
    this.changed();
  }

  override actions(): Action[] {
    const own = this.#focus?.actions() ?? [];
    return [
      ...own.filter(({ isEditingAid }) => !isEditingAid),
      ...super.actions(),
      ...own.filter(({ isEditingAid }) => isEditingAid),
    ];
  }

  override primary(): Action | null {
    return this.#focus?.primary() ?? null;
  }

  override claims(key: KeyName): boolean {
    return this.#focus?.claims(key) ?? false;
  }

  override key(phase: KeyPhase, key: KeyName): Blocking<unknown> {
    if (isArrow(key)) return phase === 'release' ? undefined : sequence(this.#move(key, phase === 'repeat'));
    if (phase === 'press' && this.acceptsText) this.bringIntoSight(this.#focus!);
    return this.#focus?.key(phase, key);
  }

  override type(text: string): Blocking<unknown> {
    if (this.acceptsText) this.bringIntoSight(this.#focus!);
    return this.#focus?.type(text);
  }

  override pointer(kind: PointerKind, areaX: number, areaY: number): Blocking<unknown> {
    const x = areaX - this.theme.gap;
    const y = areaY + this.scroll;
    if (kind === 'down') {
      const widget = this.#widgetAt(x, y);
      this.#dragged = widget?.takesDrags && contains(widget.content, x, y) ? widget : null;
    }
    if (this.#dragged === null) return super.pointer(kind, areaX, areaY);
    return sequence(this.#point(this.#dragged, kind, x, y));
  }

  text(): string[] {
    return this.widgets.flatMap((widget) => widget.text());
  }

  override nextKeyToSelect(text: string): NextKey | null {
    const target = this.#entries.find(text);
    if (target === undefined) return null;
    return target.widget === this.#focus
      ? target.widget.nextKeyToName(target.at)
      : this.#keyTowards(target.widget);
  }

  override nextKeyToReveal(label: string, exactly: boolean): NextKey | null {
    const target = this.#commandOwners.find(label);
    if (target === undefined || target === this.#focus) return null;
    return exactly && !commandLabelsOf(target).includes(label) ? null : this.#keyTowards(target);
  }

  override trace(visit: Visit): number {
    visit(this.stateListener);
    for (const widget of this.widgets) visit(widget.owner);
    return super.trace(visit) + this.widgets.length * ENTRY_BYTES;
  }

  override leave(): Blocking<void> {
    return sequence(this.#enter(null, null));
  }

  protected override hidden(): Blocking<void> {
    return sequence(this.#custom.setInSight([]));
  }

  protected override tap(x: number, y: number): Blocking<unknown> {
    const widget = this.#widgetAt(x, y);
    return widget?.isFocusable && sequence(this.#point(widget, 'up', x, y));
  }

  protected layOut(): Blocking<void> {
    return sequence(this.#prepare());
  }

  protected drawContent(g: Graphics): Blocking<void> {
    const { gap } = this.theme;
    const cells = this.#cellsInSight();
    for (const { widget, run, x, y } of cells) {
      const focused = widget === this.#focus;
      g.setClip(-gap, this.scroll, this.reportedWidth, this.height);
      if (run === null) widget.draw(g, focused);
      else (widget as StringWidget).drawRun(g, run.text, run.isLabel, x, y, focused);
    }
    return sequence(this.#custom.paint(gap, this.viewport.y - this.scroll));
  }

  protected override present(): void {
    if (!this.#custom.anyInSight) return super.present();
    // An item that is partly in sight may have set its clip to the rest of itself.
    this.drawChrome();
    this.panel.presentFrame(this.width * this.height);
  }

  #invalidate(from: number): void {
    this.#staleFrom = min(this.#staleFrom, from);
    this.#entries.clear();
    this.#commandOwners.clear();
  }

  *#prepare(): Coroutine<void> {
    yield* this.#update();
    const wanted = this.#wanted;
    this.#wanted = null;
    if (wanted?.container === this) this.reveal(wanted.focusSpan.top, wanted.focusSpan.bottom);
    this.limitScroll();
    yield* this.#custom.setInSight(this.#cellsInSight().map((cell) => cell.widget));
  }

  /** Brings the layout and the focus up to date with the midlet's changes. */
  *#update(): Coroutine<void> {
    const { widgets } = this;
    yield* this.#custom.measure();
    const from = min(this.#staleFrom, widgets.length);
    if (this.#staleFrom !== Infinity) this.#layout.update(widgets, from);
    this.#staleFrom = Infinity;
    if (!this.#focus?.isFocusable) {
      const wasFocused = this.#entered !== null;
      this.#focus = this.#focusableFrom(from, 1) ?? (wasFocused ? this.#focusableFrom(from - 1, -1) : null);
    }
    const focus = this.#focus;
    if (focus !== this.#entered) yield* this.#enter(focus, null);
    else if (focus instanceof CustomWidget && focus.mustRetraverse) {
      this.#wanted ??= focus;
      yield* pending(this.guard(() => focus.enter(null)));
    }
  }

  *#enter(widget: Widget | null, arrow: Arrow | null): Coroutine<void> {
    const left = this.#entered;
    this.#entered = widget;
    yield* pending(this.guard(() => left?.leave()));
    if (widget instanceof CustomWidget) yield* pending(this.guard(() => widget.tellSize()));
    yield* pending(this.guard(() => widget?.enter(arrow)));
  }

  /** An arrow first brings the focus into sight, then works within its item, then moves on or scrolls. */
  *#move(arrow: Arrow, repeated: boolean): Coroutine<void> {
    yield* this.#update();
    const focus = this.#focus;
    const sign = arrow === 'UP' || arrow === 'LEFT' ? -1 : 1;
    const isVertical = arrow === 'UP' || arrow === 'DOWN';
    const step = this.scrollStep;
    /** How far a coordinate lies beyond the edge of the viewport that the arrow points at. */
    const beyond = (y: number): number => (sign < 0 ? this.scroll - y : y - this.scroll - this.height);
    if (focus !== null) {
      const { top, bottom } = focus.focusSpan;
      const unseen = beyond(sign < 0 ? top : bottom);
      const isTall = bottom - top > this.height;
      if (isVertical && unseen > 0 && (isTall || unseen > step))
        return this.scrollBy(sign * min(step, unseen));
      if (yield* pending(focus.move(arrow, repeated))) return this.#follow(focus);
    }
    const next = focus && this.#focusableFrom(focus.index + sign, sign);
    if (next === null || beyond(sign < 0 ? next.box.y + next.box.height : next.box.y) > step) {
      return this.scrollBy(sign * (isVertical ? step : max(step, this.height - this.theme.strip)));
    }
    this.#focus = next;
    yield* this.#enter(next, arrow);
    this.#follow(next);
  }

  /** Scrolls to an item, unless the midlet has meanwhile moved the focus elsewhere. */
  #follow(widget: Widget): void {
    if (widget === this.#focus) this.bringIntoSight(widget);
  }

  *#point(widget: Widget, kind: PointerKind, x: number, y: number): Coroutine<void> {
    if (widget.container !== this) return;
    this.#focus = widget;
    this.changed();
    yield* this.#update();
    yield* pending(widget.pointer(kind, x - widget.content.x, y - widget.content.y));
  }

  #focusableFrom(start: number, step: number): Widget | null {
    const { widgets } = this;
    for (let index = start; index >= 0 && index < widgets.length; index += step) {
      if (widgets[index].isFocusable) return widgets[index];
    }
    return null;
  }

  #keyTowards(widget: Widget): NextKey {
    const indexOf = (each: Widget): number =>
      this.#staleFrom === Infinity ? each.index : this.widgets.indexOf(each);
    const isAbove = this.#focus !== null && indexOf(widget) < indexOf(this.#focus);
    return { key: isAbove ? 'UP' : 'DOWN', last: false };
  }

  #widgetAt(x: number, y: number): Widget | null {
    const { rows } = this.#layout;
    return rows[spanAt(rows, y)]?.cells.find((cell) => contains(cell, x, y))?.widget ?? null;
  }

  #cellsInSight(): Cell[] {
    const { rows } = this.#layout;
    const { sight } = this;
    const end = sight.y + sight.height;
    const cells = rows.slice(spanAt(rows, sight.y), spanAt(rows, end) + 1).flatMap((row) => row.cells);
    return cells.filter(
      ({ y, height, widget }) => y < end && y + height > sight.y && widget.container === this,
    );
  }
}

function commandLabelsOf(widget: Widget): string[] {
  return widget.actions().flatMap((each) => (each.isEditingAid ? [] : labelsOf(each)));
}
