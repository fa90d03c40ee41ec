import { type Coroutine, pending, sequence } from '#kernel';
import type { FormView } from './form-view';
import { CustomWidget } from './widgets/custom-widget';
import type { Widget } from './widgets/widget';

/** Makes a Form's calls to its CustomItems, any of which may block, throw or change the Form. */
export class CustomItems {
  readonly #form: FormView;
  readonly #unmeasured = new Set<CustomWidget>();
  #inSight: CustomWidget[] = [];

  constructor(form: FormView) {
    this.#form = form;
  }

  get anyInSight(): boolean {
    return this.#inSight.length > 0;
  }

  invalidate(widget: CustomWidget): void {
    widget.sight = () => this.#form.sight;
    this.#unmeasured.add(widget);
  }

  *measure(): Coroutine<void> {
    const widgets = [...this.#unmeasured];
    this.#unmeasured.clear();
    for (const widget of widgets) {
      if (widget.container === this.#form) yield* pending(this.#form.guard(() => widget.measure()));
    }
  }

  /** Tells items that they have left the viewport or come into it, and of a new size. */
  *setInSight(widgets: readonly Widget[]): Coroutine<void> {
    const form = this.#form;
    const before = this.#inSight;
    const now = (this.#inSight = widgets.filter((widget) => widget instanceof CustomWidget));
    for (const widget of before) {
      if (!now.includes(widget)) yield* pending(form.guard(() => widget.item.hideNotify()));
    }
    for (const widget of now) {
      yield* pending(form.guard(() => widget.tellSize()));
      if (!before.includes(widget)) yield* pending(form.guard(() => widget.item.showNotify()));
    }
    if (this.anyInSight) form.panel.keep();
  }

  /** `x` and `y` are where the corner of the Form's content lies on the screen. */
  *paint(x: number, y: number): Coroutine<void> {
    for (const widget of this.#inSight) {
      const { content } = widget;
      yield* pending(this.#form.guard(() => sequence(widget.paint(x + content.x, y + content.y))));
    }
  }
}
