import { notNull } from '#api/java/lang/checks';
import { declareFacts } from '#api/member-facts';
import { JavaString } from '#api/java/lang/JavaString';
import { IllegalStateException } from '#api/java/lang/exceptions';
import { claimMemory } from '#api/java/lang/memory';
import { checkIndex } from '#api/ui/checks';
import { ENTRY_BYTES } from '#api/ui/choices';
import { FormView } from '#api/ui/form-view';
import type { Widget } from '#api/ui/widgets/widget';
import { Image } from './Image';
import { ImageItem } from './ImageItem';
import { Item, widgetOf } from './Item';
import type { ItemStateListener } from './ItemStateListener';
import { Screen } from './Screen';
import { StringItem } from './StringItem';

/** A screen of items in rows: text, images, fields, gauges and choices. An item can be in one Form only. */
export class Form extends Screen {
  readonly #view: FormView;

  constructor(title: string | null, items: readonly Item[] | null = null) {
    const view = new FormView();
    super(view);
    super.setTitle(title);
    this.#view = view;
    try {
      for (const item of items ?? []) view.splice(view.widgets.length, 0, admit(item));
    } catch (error) {
      view.splice(0, view.widgets.length, null);
      throw error;
    }
  }

  size(): number {
    return this.#view.widgets.length;
  }

  get(itemNum: number): Item {
    const { widgets } = this.#view;
    return widgets[checkIndex(itemNum, widgets.length)].owner;
  }

  /** Adds an item, a string or an image at the end, and returns its index. */
  append(content: Item | string | Image): number {
    const index = this.#view.widgets.length;
    this.#view.splice(index, 0, admit(itemOf(content)));
    return index;
  }

  insert(itemNum: number, item: Item): void {
    this.#view.splice(checkIndex(itemNum, this.#view.widgets.length + 1), 0, admit(item));
  }

  set(itemNum: number, item: Item): void {
    this.#view.splice(checkIndex(itemNum, this.#view.widgets.length), 1, admit(item));
  }

  delete(itemNum: number): void {
    this.#view.splice(checkIndex(itemNum, this.#view.widgets.length), 1, null);
  }

  deleteAll(): void {
    this.#view.splice(0, this.#view.widgets.length, null);
  }

  setItemStateListener(listener: ItemStateListener | null): void {
    this.#view.stateListener = listener ?? null;
  }
}

function itemOf(content: Item | string | Image): Item {
  if (typeof content === 'string' || content instanceof JavaString)
    return new StringItem(null, content as string);
  return content instanceof Image ? new ImageItem(null, content, Item.LAYOUT_DEFAULT, null) : content;
}

function admit(item: Item): Widget {
  const widget = widgetOf(notNull(item));
  if (widget.container !== null) throw new IllegalStateException('The item is already in a Form or an Alert');
  claimMemory(ENTRY_BYTES);
  return widget;
}

declareFacts(Form, { keepsStrings: ['<init>', 'append'] });
