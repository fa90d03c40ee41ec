import { Choice } from '#api/javax/microedition/lcdui/Choice';
import { Command } from '#api/javax/microedition/lcdui/Command';
import { type Blocking, type Coroutine, pending, sequence } from '#kernel';
import { type Action, type SoftKeys, findNamed, labelsOf, systemAction } from './actions';
import { type Box, contains } from './box';
import { drawSoftKeys } from './chrome';
import { ListView } from './list-view';
import type { NextKey, PointerKind, View } from './view';

const { max, min } = Math;

/** A list that pops up over the soft keys, and leaves the screen behind it in sight. */
export class Menu extends ListView {
  readonly #pick: (index: number) => Blocking<unknown>;
  #box: Box | null = null;
  #dismissing = false;

  /** `pick` is called once the screen behind is back. */
  constructor(pick: (index: number) => Blocking<unknown>) {
    super(Choice.IMPLICIT);
    this.#pick = pick;
  }

  protected override get viewport(): Box {
    return (this.#box ??= this.#fit());
  }

  override actions(): Action[] {
    return [this.#back()];
  }

  override primary(): Action {
    return systemAction('Select', Command.OK, () => sequence(this.#close(this.choices.cursor)));
  }

  override softKeys(): SoftKeys {
    return { left: [this.primary()], right: this.#back() };
  }

  override pointer(kind: PointerKind, x: number, y: number): Blocking<unknown> {
    const { area } = this.regions;
    if (kind === 'down') this.#dismissing = !contains(this.viewport, x + area.x, y + area.y);
    if (!this.#dismissing) return super.pointer(kind, x, y);
    if (kind === 'up') return this.#back().run();
  }

  protected override drawSurround(): void {
    const { x, y, width, height } = this.viewport;
    const { colours } = this.theme;
    this.stage.drawBackdrop();
    drawSoftKeys(this);
    const g = this.panel.pen({ x: x - 2, y: y - 2, width: width + 5, height: height + 5 });
    g.setColor(colours.label);
    g.fillRect(1, 1, width + 4, height + 4);
    g.fillRect(0, 0, width + 4, height + 4);
    g.setColor(colours.background);
    g.fillRect(1, 1, width + 2, height + 2);
  }

  #fit(): Box {
    const { area } = this.regions;
    const { gap, scrollBar } = this.theme;
    const margin = gap + 2;
    const border = 2 * gap + scrollBar;
    const widest = area.width - 2 * margin - border;
    const width = max((widest * 0.6) | 0, this.rows.naturalWidth(widest));
    this.rows.layOut(width);
    const height = min(this.rows.height, area.height - 2 * margin);
    return { x: margin, y: area.y + area.height - margin - height, width: width + border, height };
  }

  #back(): Action {
    return { ...systemAction('Cancel', Command.CANCEL, () => sequence(this.#close(-1))), isEditingAid: true };
  }

  *#close(index: number): Coroutine<void> {
    yield* this.stage.closeOverlay();
    if (index >= 0) yield* pending(this.#pick(index));
  }
}

/** The menu of the commands that have no soft key of their own. */
export class CommandMenu extends Menu {
  readonly #parent: View;
  readonly #entries: readonly Action[];

  constructor(parent: View, entries: readonly Action[]) {
    super((index) => entries[index].run());
    this.#parent = parent;
    this.#entries = entries;
    this.title = 'Options';
    for (const { longLabel } of entries) this.choices.borrow(longLabel, null);
  }

  override nextKeyToSelect(text: string): NextKey | null {
    return this.nextKeyToElement(findNamed(this.#entries, text, labelsOf));
  }

  /** For a command that is not in the menu but is on the screen behind, the key that closes the menu. */
  nextKeyToCommand(label: string): NextKey | null {
    const all = [...this.#entries, ...this.#parent.actions()];
    const index = findNamed(all, label, labelsOf);
    if (index < this.#entries.length) return this.nextKeyToElement(index);
    return { key: this.keypad.has('SOFT2') ? 'SOFT2' : 'MENU', last: false };
  }
}
