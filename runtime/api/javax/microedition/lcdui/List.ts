import { IllegalArgumentException } from '#api/java/lang/exceptions';
import { declareFacts } from '#api/member-facts';
import { handBack } from '#api/java/lang/kept-text';
import { checkCommand } from '#api/ui/actions';
import type { Choices } from '#api/ui/choices';
import { ListView } from '#api/ui/list-view';
import { Choice } from './Choice';
import { Command } from './Command';
import { Font } from './Font';
import type { Image } from './Image';
import { Screen } from './Screen';

/** A screen of choices. An IMPLICIT one is a menu: choosing an element sends its select command. */
export class List extends Screen implements Choice {
  // It is sealed because all launches share it.
  static readonly SELECT_COMMAND: Command = Object.seal(new Command('', Command.SCREEN, 0));
  static readonly EXCLUSIVE = Choice.EXCLUSIVE;
  static readonly MULTIPLE = Choice.MULTIPLE;
  static readonly IMPLICIT = Choice.IMPLICIT;
  static readonly POPUP = Choice.POPUP;
  static readonly TEXT_WRAP_DEFAULT = Choice.TEXT_WRAP_DEFAULT;
  static readonly TEXT_WRAP_ON = Choice.TEXT_WRAP_ON;
  static readonly TEXT_WRAP_OFF = Choice.TEXT_WRAP_OFF;

  readonly #view: ListView;
  readonly #choices: Choices;

  constructor(
    title: string | null,
    listType: number,
    stringElements: readonly string[] = [],
    imageElements: readonly (Image | null)[] | null = null,
  ) {
    if (listType !== Choice.IMPLICIT && listType !== Choice.EXCLUSIVE && listType !== Choice.MULTIPLE) {
      throw new IllegalArgumentException(`${listType} is not a type of List`);
    }
    const view = new ListView(listType);
    super(view);
    super.setTitle(title);
    this.#view = view;
    this.#choices = view.choices;
    if (listType === Choice.IMPLICIT) view.selectCommand = List.SELECT_COMMAND;
    view.choices.fill(stringElements, imageElements);
  }

  /** Sets what choosing an element of an IMPLICIT list sends, and adds that command. Null sends nothing. */
  setSelectCommand(command: Command | null): void {
    if (this.#choices.type !== Choice.IMPLICIT) return;
    this.#view.selectCommand = command == null ? null : checkCommand(command);
    if (command != null && command !== List.SELECT_COMMAND) super.addCommand(command);
    this.#view.changed();
  }

  override removeCommand(command: Command | null): void {
    if (command === this.#view.selectCommand) this.#view.selectCommand = null;
    super.removeCommand(command);
    this.#view.changed();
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

declareFacts(List, { keepsStrings: ['<init>'] });
