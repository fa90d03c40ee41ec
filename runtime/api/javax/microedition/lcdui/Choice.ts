import type { Font } from './Font';
import { declareFacts } from '#api/member-facts';
import type { Image } from './Image';

/** What List and ChoiceGroup share: elements of a string and an optional image, some of them selected. */
export interface Choice {
  size(): number;
  getString(elementNum: number): string;
  getImage(elementNum: number): Image | null;
  append(stringPart: string, imagePart: Image | null): number;
  insert(elementNum: number, stringPart: string, imagePart: Image | null): void;
  set(elementNum: number, stringPart: string, imagePart: Image | null): void;
  delete(elementNum: number): void;
  deleteAll(): void;
  isSelected(elementNum: number): boolean;
  /** -1 if the choice is empty or MULTIPLE. */
  getSelectedIndex(): number;
  setSelectedIndex(elementNum: number, selected: boolean): void;
  /** Fills the array, and returns how many elements are selected. */
  getSelectedFlags(selectedArray: boolean[]): number;
  setSelectedFlags(selectedArray: boolean[]): void;
  getFitPolicy(): number;
  setFitPolicy(fitPolicy: number): void;
  getFont(elementNum: number): Font;
  setFont(elementNum: number, font: Font | null): void;
}

export const Choice = Object.freeze({
  EXCLUSIVE: 1,
  MULTIPLE: 2,
  IMPLICIT: 3,
  POPUP: 4,
  TEXT_WRAP_DEFAULT: 0,
  TEXT_WRAP_ON: 1,
  TEXT_WRAP_OFF: 2,
});

declareFacts(Choice, { keepsStrings: ['append', 'insert', 'set'] });
