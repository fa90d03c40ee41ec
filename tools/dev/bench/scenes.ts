/** A folder of sources here, and the JAR of the same name. The 3D scenes have their own, so the others do not load M3G. */
export interface Suite {
  readonly name: string;
  readonly midlet: string;
}

export const SUITES: readonly Suite[] = [
  { name: 'scenes', midlet: 'bench.Bench' },
  { name: 'scenes-3d', midlet: 'bench3d.Bench3D' },
];

export interface Scene {
  readonly frames: number;
  /** Of the game's state after the last frame. It is the same on every correct emulator and screen. */
  readonly checksum?: string;
  /** By default, the first. */
  readonly suite?: Suite;
}

export const SCENES: Readonly<Record<string, Scene>> = {
  start: { frames: 1, checksum: '050c5707' },
  sprites: { frames: 8000, checksum: '371d555c' },
  layers: { frames: 5000, checksum: 'b0c4d690' },
  shapes: { frames: 20_000, checksum: '3eb5989c' },
  text: { frames: 45_000, checksum: 'd1c4fe03' },
  pixels: { frames: 20_000, checksum: '0403cc01' },
  logic: { frames: 18_000, checksum: '43313340' },
  fixed: { frames: 22_000, checksum: '599339da' },
  strings: { frames: 8000, checksum: '911b6b23' },
  paced: { frames: 300, checksum: 'e0da8087' },
  corridor: { frames: 1100, suite: SUITES[1] },
  terrain: { frames: 1000, suite: SUITES[1] },
  skinned: { frames: 1400, suite: SUITES[1] },
  particles: { frames: 550, suite: SUITES[1] },
};
