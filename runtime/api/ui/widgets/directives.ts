/** The layout directives and appearance modes of `Item`. */
export const LEFT = 1;
export const RIGHT = 2;
export const CENTER = 3;
export const TOP = 0x10;
export const BOTTOM = 0x20;
export const VCENTER = 0x30;
export const NEWLINE_BEFORE = 0x100;
export const NEWLINE_AFTER = 0x200;
export const SHRINK = 0x400;
export const EXPAND = 0x800;
export const VSHRINK = 0x1000;
export const VEXPAND = 0x2000;
export const MIDP_2 = 0x4000;
export const ALL =
  CENTER | VCENTER | NEWLINE_BEFORE | NEWLINE_AFTER | SHRINK | EXPAND | VSHRINK | VEXPAND | MIDP_2;

export const PLAIN = 0;
export const HYPERLINK = 1;
export const BUTTON = 2;
