import { Font } from '#api/javax/microedition/lcdui/Font';
import type { Phone } from '#kernel';

const { max, min } = Math;

const COLOUR = {
  background: 0xffffff,
  foreground: 0x111111,
  label: 0x224477,
  faint: 0x667788,
  link: 0x1155cc,
  border: 0x8899aa,
  well: 0xdde4ee,
  highlight: 0x2266cc,
  onHighlight: 0xffffff,
  barTop: 0x335588,
  barBottom: 0x112244,
  onBar: 0xffffff,
};

export type Palette = Readonly<typeof COLOUR>;

const BLACK_AND_WHITE: Palette = {
  background: 0xffffff,
  foreground: 0,
  label: 0,
  faint: 0,
  link: 0,
  border: 0,
  well: 0xffffff,
  highlight: 0,
  onHighlight: 0xffffff,
  barTop: 0xffffff,
  barBottom: 0xffffff,
  onBar: 0,
};

/** Below this line height, the small font is too small for titles and labels. */
const LEAST_LABEL_HEIGHT = 12;

/** The look of the phone's own screens, worked out from the profile. Fonts load when first drawn with. */
export class Theme {
  readonly monochrome: boolean;
  readonly colours: Palette;
  /** The unit of spacing. */
  readonly gap: number;
  readonly scrollBar: number;
  /** The width of a screen's content, between the margin and the scroll bar. */
  readonly contentWidth: number;
  /** The height of one line of title or ticker. */
  readonly strip: number;
  /** What the handset keeps above and below a Canvas. Either may be 0. */
  readonly aboveCanvas: number;
  readonly belowCanvas: number;
  /** The heights of the title area and the soft-key bar on the phone's own screens. */
  readonly header: number;
  readonly footer: number;
  readonly #labelSize: number;

  constructor(phone: Phone) {
    const { screen, canvas, fullScreen, fonts } = phone.profile;
    this.monochrome = screen.bits === 1;
    this.colours = this.monochrome ? BLACK_AND_WHITE : COLOUR;
    this.gap = fonts.medium >= 20 ? 4 : fonts.medium >= 16 ? 3 : 2;
    this.scrollBar = this.gap + (phone.profile.pointer ? 4 : 1);
    this.contentWidth = screen.width - 2 * this.gap - this.scrollBar;
    const small = fonts.small >= LEAST_LABEL_HEIGHT;
    this.#labelSize = small ? Font.SIZE_SMALL : Font.SIZE_MEDIUM;
    this.strip = (small ? fonts.small : fonts.medium) + 2;

    const spare = max(0, screen.height - canvas.height);
    const status = screen.height - fullScreen.height;
    if (status > 0) this.belowCanvas = max(0, spare - status);
    else this.belowCanvas = spare < 2 * this.strip ? spare : min(spare >> 1, this.strip + 2 * this.gap);
    this.aboveCanvas = spare - this.belowCanvas;
    this.header = max(this.aboveCanvas, this.strip);
    this.footer = max(this.belowCanvas, this.strip);
  }

  get font(): Font {
    return Font.getDefaultFont();
  }

  /** For titles, labels and soft keys. */
  get labelFont(): Font {
    return Font.getFont(Font.FACE_SYSTEM, Font.STYLE_BOLD, this.#labelSize);
  }

  get smallFont(): Font {
    return Font.getFont(Font.FACE_SYSTEM, Font.STYLE_PLAIN, this.#labelSize);
  }
}
