import { type Typeface, typefaceFor } from '#gfx/typeface';
import { ALL_MEMBERS, declareFacts } from '#api/member-facts';
import { type Phone, charge, currentPhone } from '#kernel';
import { IllegalArgumentException } from '#api/java/lang/exceptions';
import { checkArrayRange, checkTextRange, requireText } from '#api/drawing/arguments';

export let typefaceOf: (font: Font) => Typeface;
/** A phone's default font, also between its jobs. */
export let defaultFontOf: (phone: Phone) => Font;

/** One phone's fonts, so that equal requests give the same object. */
class Fonts {
  readonly made = new Map<number, Font>();

  constructor(readonly phone: Phone) {}
}

/** A face, style and size of text. The handset's profile gives the line height of each size. */
export class Font {
  static readonly STYLE_PLAIN = 0;
  static readonly STYLE_BOLD = 1;
  static readonly STYLE_ITALIC = 2;
  static readonly STYLE_UNDERLINED = 4;
  static readonly SIZE_SMALL = 8;
  static readonly SIZE_MEDIUM = 0;
  static readonly SIZE_LARGE = 16;
  static readonly FACE_SYSTEM = 0;
  static readonly FACE_MONOSPACE = 32;
  static readonly FACE_PROPORTIONAL = 64;
  static readonly FONT_STATIC_TEXT = 0;
  static readonly FONT_INPUT_TEXT = 1;

  /** The face, style and size, whose bits do not overlap. */
  readonly #traits: number = 0;
  readonly #phone: Phone;
  readonly #height: number = 0;
  readonly #stopsAtLineFeed: boolean;
  #typeface: Typeface | null = null;

  static {
    typefaceOf = (font) => font.#typeface ?? font.#load();
    defaultFontOf = (phone) => Font.#find(phone, 0);
  }

  private constructor(fonts: Fonts, traits: number) {
    if (!(fonts instanceof Fonts)) throw new TypeError('Use Font.getFont');
    const { small, medium, large } = fonts.phone.profile.fonts;
    this.#traits = traits;
    this.#phone = fonts.phone;
    this.#height = traits & Font.SIZE_SMALL ? small : traits & Font.SIZE_LARGE ? large : medium;
    this.#stopsAtLineFeed = fonts.phone.has('string-width-stops-at-line-feed');
  }

  static #find(phone: Phone, traits: number): Font {
    const fonts = phone.service(Fonts);
    let font = fonts.made.get(traits);
    if (font === undefined) fonts.made.set(traits, (font = new Font(fonts, traits)));
    return font;
  }

  static getDefaultFont(): Font {
    return defaultFontOf(currentPhone());
  }

  /** The font of the high-level screens, for FONT_STATIC_TEXT or FONT_INPUT_TEXT. */
  static getFont(fontSpecifier: number): Font;
  static getFont(face: number, style: number, size: number): Font;
  static getFont(face: number, style?: number, size = 0): Font {
    if (style === undefined) {
      if (face !== Font.FONT_STATIC_TEXT && face !== Font.FONT_INPUT_TEXT) {
        throw new IllegalArgumentException(`No font specifier ${face}`);
      }
      return Font.getDefaultFont();
    }
    const isFace =
      face === Font.FACE_SYSTEM || face === Font.FACE_MONOSPACE || face === Font.FACE_PROPORTIONAL;
    const isSize = size === Font.SIZE_SMALL || size === Font.SIZE_MEDIUM || size === Font.SIZE_LARGE;
    if (!isFace || !isSize || style >>> 3 !== 0) {
      throw new IllegalArgumentException(`No font of face ${face}, style ${style} and size ${size}`);
    }
    return Font.#find(currentPhone(), face | (style & 7) | size);
  }

  getFace(): number {
    return this.#traits & (Font.FACE_MONOSPACE | Font.FACE_PROPORTIONAL);
  }

  getStyle(): number {
    return this.#traits & 7;
  }

  getSize(): number {
    return this.#traits & (Font.SIZE_SMALL | Font.SIZE_LARGE);
  }

  isPlain(): boolean {
    return (this.#traits & 7) === 0;
  }

  isBold(): boolean {
    return (this.#traits & Font.STYLE_BOLD) !== 0;
  }

  isItalic(): boolean {
    return (this.#traits & Font.STYLE_ITALIC) !== 0;
  }

  isUnderlined(): boolean {
    return (this.#traits & Font.STYLE_UNDERLINED) !== 0;
  }

  /** The distance from one line of text to the next. */
  getHeight(): number {
    return this.#height;
  }

  /** The distance from the top of a line to its baseline. */
  getBaselinePosition(): number {
    return typefaceOf(this).baseline;
  }

  /** `ch` is a UTF-16 code unit, as `charCodeAt` gives. */
  charWidth(ch: number): number {
    return typefaceOf(this).glyph(ch & 0xffff).advance;
  }

  charsWidth(ch: Uint16Array, offset: number, length: number): number {
    offset |= 0;
    length |= 0;
    checkArrayRange(ch, offset, length);
    charge(length);
    const face = typefaceOf(this);
    let width = 0;
    for (let i = 0; i < length; i++) width += face.glyph(ch[offset + i] & 0xffff).advance;
    return width;
  }

  stringWidth(str: string): number {
    const whole = requireText(str);
    const text = this.#stopsAtLineFeed ? whole.split('\n', 1)[0] : whole;
    charge(text.length);
    return typefaceOf(this).width(text);
  }

  substringWidth(str: string, offset: number, len: number): number {
    const text = requireText(str);
    offset |= 0;
    len |= 0;
    checkTextRange(text, offset, len);
    charge(len);
    return typefaceOf(this).measure(text, offset, offset + len);
  }

  #load(): Typeface {
    const { host } = this.#phone;
    const choice = {
      height: this.#height,
      monospace: (this.#traits & Font.FACE_MONOSPACE) !== 0,
      bold: this.isBold(),
      italic: this.isItalic(),
    };
    return (this.#typeface = typefaceFor(choice, host.asset));
  }
}

declareFacts(Font, { neverBlocks: ALL_MEMBERS });
