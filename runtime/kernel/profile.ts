export const KEY_NAMES = [
  ...(['0', '1', '2', '3', '4', '5', '6', '7', '8', '9', 'STAR', 'POUND'] as const),
  ...(['UP', 'DOWN', 'LEFT', 'RIGHT', 'FIRE', 'SOFT1', 'SOFT2', 'CLEAR', 'BACK', 'MENU'] as const),
] as const;

export type KeyName = (typeof KEY_NAMES)[number];

/** The named ways in which real handsets depart from CLDC and MIDP. An optional API may name more. */
export const QUIRKS = [
  'undefined-property-throws',
  'create-image-closes-stream',
  'draw-rgb-ignores-translation',
  'draw-rgb-without-partial-alpha',
  'full-screen-clears-title',
  'full-screen-reports-normal-height',
  'string-width-stops-at-line-feed',
  'call-does-not-pause',
  'platform-request-after-exit',
  'system-exit-command',
  'soft-keys-are-fire',
  'no-soft-key-release',
  'soft-keys-only-in-full-screen',
] as const;

export interface Size {
  readonly width: number;
  readonly height: number;
}

export interface CpuSpeed {
  readonly bytecodesPerSecond: number;
  /** A cycle is the time of one bytecode. */
  readonly cyclesPerDrawCall: number;
  readonly pixelsPerCycle: number;
  /** What 3D costs. Without them, it costs what it does in software. */
  readonly cyclesPerVertex?: number;
  readonly cyclesPerTriangle?: number;
  readonly cyclesPer3dPixel?: number;
}

/** How the player draws a handset. It never affects a run. Colours are `#rrggbb`. */
export interface Body {
  /** A `slate` is a touch phone or a PDA. */
  readonly form?: 'bar' | 'flip' | 'slider' | 'slate';
  readonly corners?: 'square' | 'round' | 'oval';
  /** The colours of the case, of the plate round the screen, and of the keys. */
  readonly colour?: string;
  readonly face?: string;
  readonly keys?: string;
  readonly antenna?: boolean;
}

/** How far a handset that nobody named goes past its profile, when a midlet would otherwise fail or crawl. */
export interface Growth {
  /** The most bytes in the heap, and in one record store. */
  readonly heap: number;
  readonly store: number;
  /** A computation that has taken `afterMs` is finished at this speed. */
  readonly boost?: { readonly afterMs: number; readonly bytecodesPerSecond: number };
}

/** A handset. No code tests an id: every difference between handsets is a field here. */
export interface Profile {
  readonly id: string;
  readonly name: string;
  readonly maker?: string;
  /** The maker's models for which it is the nearest handset, with spaces between them. */
  readonly models?: string;
  /** The points with which it starts when a handset is chosen for a midlet. */
  readonly prior?: number;
  /** `bits` is the colour depth. `tint` is what white looks like on a one-bit panel, as 0xRRGGBB. */
  readonly screen: Size & { readonly bits: 1 | 12 | 16 | 18 | 24; readonly tint?: number };
  /** The size of a Canvas, and of one in full-screen mode. */
  readonly canvas: Size;
  readonly fullScreen: Size;
  /** Line heights in pixels. */
  readonly fonts: { readonly small: number; readonly medium: number; readonly large: number };
  readonly pointer: boolean;
  readonly keypad: 'phone' | 'qwerty' | 'pda';
  /** Key codes. The digits, star and pound have MIDP's codes on every handset and are not listed. */
  readonly keys: Readonly<Partial<Record<KeyName, number>>>;
  /** The keys of GAME_A to GAME_D. */
  readonly gameKeys: readonly KeyName[];
  readonly cldc: '1.0' | '1.1';
  readonly midp: '1.0' | '2.0';
  /** The ids of its optional APIs. */
  readonly apis: readonly string[];
  /** System properties, such as `microedition.platform` and `microedition.encoding`. */
  readonly properties: Readonly<Record<string, string>>;
  /** In bytes. `jar` is absent where there is no fixed limit. `store` bounds one record store. */
  readonly limits: { readonly heap: number; readonly store: number; readonly jar?: number };
  readonly cpu: CpuSpeed;
  readonly growth?: Growth;
  readonly quirks: readonly string[];
  /** The fields above whose figures are estimates. */
  readonly estimates: readonly string[];
  readonly body?: Body;
}
