import { Graphics } from '#api/javax/microedition/lcdui/Graphics';
import type { Box } from './box';
import { crop } from './text-lines';
import type { Theme } from './theme';
import type { View } from './view';

const { max, min, round } = Math;

/** The least height in which the signal and battery signs can be drawn. */
const STATUS_HEIGHT = 11;

/** Draws the title area and the soft-key bar round a view, as far as its frame has them. */
export function drawChrome(view: View): void {
  const { width, height } = view.panel.surface;
  const { header, footer } = view.regions;
  if (header > 0) drawHeader(view, { x: 0, y: 0, width, height: header });
  if (footer > 0) drawSoftKeys(view);
  if (view.regions.area.width < width) {
    const g = view.panel.pen({ x: 0, y: header, width, height: height - header - footer });
    g.setClip(view.regions.area.width, 0, width, height);
    g.fillRect(0, 0, width, height);
  }
}

function fillBar(g: Graphics, theme: Theme, { width, height }: Box): void {
  const { barTop, barBottom } = theme.colours;
  const bands = theme.monochrome ? 1 : height;
  for (let band = 0; band < bands; band++) {
    const channel = (shift: number): number => {
      const from = (barTop >> shift) & 255;
      return round(from + ((((barBottom >> shift) & 255) - from) * band) / bands);
    };
    g.setColor(channel(16), channel(8), channel(0));
    g.fillRect(0, band, width, height / bands);
  }
  g.setColor(theme.colours.onBar);
}

function drawHeader(view: View, box: Box): void {
  const { theme } = view;
  const g = view.panel.pen(box);
  fillBar(g, theme, box);
  if (theme.monochrome) g.fillRect(0, box.height - 2, box.width, 1);
  const font = theme.labelFont;
  const title = view.heading;
  const fits = box.height >= font.getHeight() - 3 && title !== '';
  const spare = box.height - theme.strip - theme.gap;
  const status = !fits ? box.height : spare >= STATUS_HEIGHT ? spare : 0;
  if (status >= STATUS_HEIGHT) drawStatus(g, theme, box.width, status);
  if (!fits) return;
  const y = status > 0 ? status + 1 : ((box.height - font.getHeight()) >> 1) - (theme.monochrome ? 1 : 0);
  let room = box.width - 2 * theme.gap;
  const note = view.note;
  if (note !== '') {
    g.setFont(theme.smallFont);
    g.drawString(note, box.width - theme.gap, y, Graphics.TOP | Graphics.RIGHT);
    room -= theme.smallFont.stringWidth(note) + theme.gap;
  }
  g.setFont(font);
  g.drawString(crop(title, font, room), theme.gap, y, 0);
}

/** A full signal and a full battery. There is no clock, so that screenshots do not depend on the time. */
function drawStatus(g: Graphics, theme: Theme, width: number, height: number): void {
  const size = min(12, (height - 3) & ~3);
  const top = (height - size) >> 1;
  const step = size >> 2;
  for (let bar = 1; bar <= 4; bar++) {
    g.fillRect(theme.gap + (bar - 1) * (step + 1), top + size - bar * step, step, bar * step);
  }
  const left = width - theme.gap - 2 * size;
  g.drawRect(left, top + 1, 2 * size - 3, size - 3);
  g.fillRect(left + 2, top + 3, 2 * size - 6, size - 6);
  g.fillRect(left + 2 * size - 2, top + 3, 2, size - 6);
}

/** The soft-key bar's left and right labels. */
function softLabels(view: View): [string, string] {
  const { left, right } = view.softKeys();
  return [left.length > 1 ? 'Options' : (left[0]?.label ?? ''), right?.label ?? ''];
}

export function drawSoftKeys(view: View, footer = view.regions.footer): void {
  const { theme } = view;
  const { width, height } = view.panel.surface;
  const box = { x: 0, y: height - footer, width, height: footer };
  const g = view.panel.pen(box);
  fillBar(g, theme, box);
  const [left, right] = softLabels(view);
  if (left === '' && right === '') return;
  // Without a colour for the bar, the labels are drawn as buttons.
  const inset = theme.monochrome ? 2 * theme.gap + 1 : theme.gap;
  const room = width - 4 * inset;
  const bold = theme.labelFont;
  const font = bold.stringWidth(left + right) <= room ? bold : theme.smallFont;
  g.setFont(font);
  [left, right].forEach((label, side) => {
    // A long label may take what the other leaves.
    const text = crop(label, font, max(room >> 1, room - font.stringWidth(side === 0 ? right : left)));
    const length = font.stringWidth(text);
    const x = side === 0 ? inset : width - inset - length;
    g.drawString(text, x, (footer - font.getHeight() + (theme.monochrome ? 1 : 0)) >> 1, 0);
    if (theme.monochrome && text !== '')
      g.drawRoundRect(x - inset + 1, 1, length + 2 * inset - 3, footer - 2, 6, 6);
  });
}
