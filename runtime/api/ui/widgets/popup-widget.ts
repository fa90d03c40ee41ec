import { Choice } from '#api/javax/microedition/lcdui/Choice';
import { Graphics } from '#api/javax/microedition/lcdui/Graphics';
import type { Action } from '../actions';
import { Choices } from '../choices';
import { Menu } from '../menu';
import type { NextKey, View, Visit } from '../view';
import { PickerWidget } from './picker-widget';

/** A ChoiceGroup that shows its selected element, and the others in a menu. */
export class PopupWidget extends PickerWidget {
  readonly choices = new Choices(Choice.POPUP, () => this.changed());

  protected get value(): string {
    return this.choices.elements[this.choices.selectedIndex]?.text ?? '';
  }

  override names(): string[] {
    return [this.label ?? '', ...this.choices.texts];
  }

  override nextKeyToName(index: number): NextKey {
    return { key: 'FIRE', last: index === 0 };
  }

  override primary(): Action | null {
    return this.choices.size > 0 ? super.primary() : null;
  }

  override trace(visit: Visit): void {
    super.trace(visit);
    this.choices.trace(visit);
  }

  protected open(): View {
    const { choices } = this;
    const offered = [...choices.elements];
    const menu = new Menu((picked) => {
      // Another thread may have changed the elements meanwhile.
      const index = choices.elements.indexOf(offered[picked]);
      if (index < 0 || index === choices.selectedIndex) return;
      choices.setSelected(index, true);
      return this.edited();
    });
    menu.title = this.label;
    for (const { text, snapshot } of offered) menu.choices.borrow(text, snapshot);
    menu.choices.cursor = choices.selectedIndex;
    return menu;
  }

  protected override drawIcon(g: Graphics, x: number, height: number): number {
    const icon = this.choices.elements[this.choices.selectedIndex]?.snapshot?.copy;
    if (icon === undefined || icon.getHeight() > height - 2 || icon.getWidth() > 2 * height) return x;
    g.drawImage(icon, x, height >> 1, Graphics.LEFT | Graphics.VCENTER);
    return x + icon.getWidth() + this.theme.gap;
  }
}
