import { notNull } from '#api/java/lang/checks';
import { type KeptText, keepText } from '#api/java/lang/kept-text';
import { IllegalArgumentException } from '#api/java/lang/exceptions';
import { claimMemory } from '#api/java/lang/memory';
import { Choice } from '#api/javax/microedition/lcdui/Choice';
import type { Font } from '#api/javax/microedition/lcdui/Font';
import type { Image } from '#api/javax/microedition/lcdui/Image';
import { checkIndex } from './checks';
import { type ImageSnapshot, snapshotOf } from './image-snapshot';
import type { Visit } from './view';

/** The least that a handset spends on an element or an item. */
export const ENTRY_BYTES = 16;

export interface Element {
  text: string;
  /** The text as the midlet gave it. */
  given: KeptText;
  snapshot: ImageSnapshot | null;
  font: Font | null;
  /** Only in a multiple choice. */
  marked: boolean;
}

/** The elements and the selection of a List, a ChoiceGroup or a menu, with the rules of `Choice`. */
export class Choices {
  readonly elements: Element[] = [];
  fitPolicy: number = Choice.TEXT_WRAP_DEFAULT;
  /** The element under the highlight. In an implicit choice it is the selected one. */
  cursor = 0;
  #selected = 0;

  /** `changed` is told the first element whose size may have changed, or Infinity if none has. */
  constructor(
    readonly type: number,
    private readonly changed: (from: number) => void,
  ) {}

  get size(): number {
    return this.elements.length;
  }

  get selectedIndex(): number {
    if (this.type === Choice.MULTIPLE || this.size === 0) return -1;
    return this.type === Choice.IMPLICIT ? this.cursor : this.#selected;
  }

  get texts(): string[] {
    return this.elements.map((element) => element.text);
  }

  at(index: number): Element {
    return this.elements[checkIndex(index, this.size)];
  }

  fill(texts: readonly string[] | null, images: readonly (Image | null)[] | null | undefined): void {
    const { length } = notNull(texts, 'stringElements');
    if (images != null && images.length !== length) {
      throw new IllegalArgumentException(`${images.length} images for ${length} strings`);
    }
    for (let index = 0; index < length; index++) this.insert(index, texts![index], images?.[index]);
  }

  insert(position: number, text: string, image: Image | null | undefined): number {
    const index = checkIndex(position, this.size + 1);
    const given = keepText(notNull(text, 'stringPart'));
    const element = { text: String(given), given, snapshot: snapshotOf(image), font: null, marked: false };
    claimMemory(ENTRY_BYTES);
    if (this.size > 0) {
      if (index <= this.#selected) this.#selected++;
      if (index <= this.cursor) this.cursor++;
    }
    this.elements.splice(index, 0, element);
    this.changed(index);
    return index;
  }

  /** Appends an element to a menu of the system's, whose memory is not the midlet's. */
  borrow(text: string, snapshot: ImageSnapshot | null): void {
    this.elements.push({ text, given: text, snapshot, font: null, marked: false });
  }

  set(index: number, text: string, image: Image | null | undefined): void {
    const element = this.at(index);
    element.given = keepText(notNull(text, 'stringPart'));
    element.text = String(element.given);
    element.snapshot = snapshotOf(image);
    this.changed(index | 0);
  }

  setFont(index: number, font: Font | null): void {
    this.at(index).font = font ?? null;
    this.changed(index | 0);
  }

  setFitPolicy(policy: number): void {
    if (policy !== 0 && policy !== Choice.TEXT_WRAP_ON && policy !== Choice.TEXT_WRAP_OFF) {
      throw new IllegalArgumentException(`${policy} is not a fit policy`);
    }
    this.fitPolicy = policy;
    this.changed(0);
  }

  delete(position: number): void {
    const index = checkIndex(position, this.size);
    this.elements.splice(index, 1);
    const follow = (at: number): number => (at > 0 && (at > index || at === this.size) ? at - 1 : at);
    this.#selected = follow(this.#selected);
    this.cursor = follow(this.cursor);
    this.changed(index);
  }

  deleteAll(): void {
    this.elements.length = this.#selected = this.cursor = 0;
    this.changed(0);
  }

  isSelected(index: number): boolean {
    return this.at(index).marked || (index | 0) === this.selectedIndex;
  }

  setSelected(index: number, selected: boolean): void {
    const element = this.at(index);
    if (this.type === Choice.MULTIPLE) element.marked = Boolean(selected);
    else if (selected) this.#selected = this.cursor = index | 0;
    this.changed(Infinity);
  }

  getFlags(flags: boolean[]): number {
    this.#checkFlags(flags);
    let count = 0;
    for (let index = 0; index < flags.length; index++) {
      const selected = index < this.size && this.isSelected(index);
      flags[index] = selected;
      if (selected) count++;
    }
    return count;
  }

  setFlags(flags: readonly boolean[]): void {
    this.#checkFlags(flags);
    if (this.type === Choice.MULTIPLE) {
      this.elements.forEach((element, index) => (element.marked = Boolean(flags[index])));
    } else {
      const first = this.elements.findIndex((_, index) => flags[index]);
      this.#selected = this.cursor = Math.max(0, first);
    }
    this.changed(Infinity);
  }

  /** What the user's select does to the element under the highlight. Returns whether that changed anything. */
  choose(): boolean {
    const was = this.isSelected(this.cursor);
    this.setSelected(this.cursor, !was);
    return this.isSelected(this.cursor) !== was;
  }

  /** What a soft key calls `choose`. */
  get verb(): string {
    if (this.type !== Choice.MULTIPLE) return 'Select';
    return this.elements[this.cursor].marked ? 'Unmark' : 'Mark';
  }

  trace(visit: Visit): number {
    for (const { given, snapshot } of this.elements) [given, snapshot].forEach(visit);
    return this.size * ENTRY_BYTES;
  }

  #checkFlags(flags: readonly boolean[]): void {
    if (notNull(flags, 'selectedArray').length < this.size) {
      throw new IllegalArgumentException(`${flags.length} flags for ${this.size} elements`);
    }
  }
}
