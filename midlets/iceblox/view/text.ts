import { Graphics } from 'softkey/palm';

export const SCREEN = 160;

const LEFT = 10;
const TOP = 46;
const WIDTH = SCREEN - 2 * LEFT;
const LINE = 13;
const BUTTON_WIDTH = 54;
const BUTTON_GAP = 10;
/** A dialog with buttons has one line of text. */
const BUTTON_TOP = TOP + 2 * LINE + 12;

export function drawCentred(text: string, middle: number, top: number, mode: number = Graphics.PLAIN): void {
  Graphics.drawString(text, middle - (Graphics.getWidth(text) >> 1), top, mode);
}

/** A Palm alert in the middle of the screen. */
export function drawDialog(title: string, lines: readonly string[], ...buttons: string[]): void {
  const height = (lines.length + 1) * LINE + (buttons.length > 0 ? LINE + 18 : 10);
  Graphics.drawRectangle(LEFT - 4, TOP - 4, WIDTH + 8, height + 8, Graphics.ERASE, 10);
  Graphics.drawBorder(LEFT, TOP, WIDTH, height, Graphics.PLAIN, Graphics.borderType(6, 0, 2));
  Graphics.drawRectangle(LEFT, TOP, WIDTH, LINE - 1, Graphics.PLAIN, 0);
  drawCentred(title, SCREEN / 2, TOP, Graphics.INVERT);
  lines.forEach((line, i) => drawCentred(line, SCREEN / 2, TOP + 5 + (i + 1) * LINE));
  buttons.forEach((label, i) => {
    const left = buttonLeft(i, buttons.length);
    Graphics.drawBorder(
      left,
      BUTTON_TOP,
      BUTTON_WIDTH,
      LINE,
      Graphics.PLAIN,
      Graphics.borderType(8, 0, i === 0 ? 2 : 1),
    );
    drawCentred(label, left + BUTTON_WIDTH / 2, BUTTON_TOP + 1);
  });
}

/** For a dialog with two buttons. */
export function isOnButton(index: number, x: number, y: number): boolean {
  const left = buttonLeft(index, 2);
  return x >= left && x < left + BUTTON_WIDTH && y >= BUTTON_TOP - 2 && y < BUTTON_TOP + LINE + 2;
}

function buttonLeft(index: number, count: number): number {
  return (SCREEN + BUTTON_GAP) / 2 + (index - count / 2) * (BUTTON_WIDTH + BUTTON_GAP);
}
