import { IllegalArgumentException } from '#api/java/lang/exceptions';
import { declareFacts } from '#api/member-facts';
import { handBack } from '#api/java/lang/kept-text';
import type { Choices } from '#api/ui/choices';
import { ChoiceWidget } from '#api/ui/widgets/choice-widget';
import { PopupWidget } from '#api/ui/widgets/popup-widget';
import { Choice } from './Choice';
import { Font } from './Font';
import type { Image } from './Image';
import { Item } from './Item';

/** Radio buttons, check boxes or a pop-up list in a Form. */
export class ChoiceGroup extends Item implements Choice {
  static readonly EXCLUSIVE = Choice.EXCLUSIVE;
  static readonly MULTIPLE = Choice.MULTIPLE;
  static readonly IMPLICIT = Choice.IMPLICIT;
  static readonly POPUP = Choice.POPUP;
  static readonly TEXT_WRAP_DEFAULT = Choice.TEXT_WRAP_DEFAULT;
  static readonly TEXT_WRAP_ON = Choice.TEXT_WRAP_ON;
  static readonly TEXT_WRAP_OFF = Choice.TEXT_WRAP_OFF;

  readonly #choices: Choices;

  constructor(
    label: string | null,
    choiceType: number,
    stringElements: readonly string[] = [],
    imageElements: readonly (Image | null)[] | null = null,
  ) {
    if (choiceType !== Choice.EXCLUSIVE && choiceType !== Choice.MULTIPLE && choiceType !== Choice.POPUP) {
      throw new IllegalArgumentException(`${choiceType} is not a type of ChoiceGroup`);
    }
    const widget = choiceType === Choice.POPUP ? new PopupWidget() : new ChoiceWidget(choiceType);
    super(widget, label);
    this.#choices = widget.choices;
    this.#choices.fill(stringElements, imageElements);
  }

  size(): number {
    return this.#choices.size;
  }

  getString(elementNum: number): string {
    return handBack(this.#choices.at(elementNum).given);
  }

  getImage(elementNum: number): Image | null {
    return this.#choices.at(elementNum).snapshot?.original ?? null;
  }

  append(stringPart: string, imagePart: Image | null): number {
    return this.#choices.insert(this.#choices.size, stringPart, imagePart);
  }

  insert(elementNum: number, stringPart: string, imagePart: Image | null): void {
    this.#choices.insert(elementNum, stringPart, imagePart);
  }

  set(elementNum: number, stringPart: string, imagePart: Image | null): void {
    this.#choices.set(elementNum, stringPart, imagePart);
  }

  delete(elementNum: number): void {
    this.#choices.delete(elementNum);
  }

  deleteAll(): void {
    this.#choices.deleteAll();
  }

  isSelected(elementNum: number): boolean {
    return this.#choices.isSelected(elementNum);
  }

  getSelectedIndex(): number {
    return this.#choices.selectedIndex;
  }

  setSelectedIndex(elementNum: number, selected: boolean): void {
    this.#choices.setSelected(elementNum, selected);
  }

  getSelectedFlags(selectedArray: boolean[]): number {
    return this.#choices.getFlags(selectedArray);
  }

  setSelectedFlags(selectedArray: boolean[]): void {
    this.#choices.setFlags(selectedArray);
  }

  getFitPolicy(): number {
    return this.#choices.fitPolicy;
  }

  setFitPolicy(fitPolicy: number): void {
    this.#choices.setFitPolicy(fitPolicy);
  }

  getFont(elementNum: number): Font {
    return this.#choices.at(elementNum).font ?? Font.getDefaultFont();
  }

  setFont(elementNum: number, font: Font | null): void {
    this.#choices.setFont(elementNum, font);
  }
}

declareFacts(ChoiceGroup, { keepsStrings: ['<init>'] });
