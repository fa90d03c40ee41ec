import { BlankRegion, QUEUED, type Region } from './Region';

/** Motorola's coloured lights, as they answer on a handset that has none. */
export class FunLight {
  static readonly BLACK = 0x000000;
  static readonly BLANK = 0;
  static readonly BLUE = 0x0000ff;
  static readonly CYAN = 0x00ffff;
  static readonly GREEN = 0x00ff00;
  static readonly MAGENTA = 0xff00ff;
  static readonly OFF = 0x000000;
  static readonly ON = 0xffffff;
  static readonly RED = 0xff0000;
  static readonly WHITE = 0xffffff;
  static readonly YELLOW = 0xffff00;
  static readonly QUEUED = QUEUED;
  static readonly SUCCESS = 0;
  static readonly IGNORED = 2;

  private constructor() {}

  static getControl(): number {
    return QUEUED;
  }

  static releaseControl(): void {}

  static getRegion(_id: number): Region {
    return new BlankRegion();
  }

  static getRegions(): Region[] | null {
    return null;
  }

  static getRegionsIDs(): Int32Array | null {
    return null;
  }

  static setColor(_colorOrRed: number, _green?: number, _blue?: number): number {
    return QUEUED;
  }
}
