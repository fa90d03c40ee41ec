// The plane and the things that it meets, each round its own origin.
import type { Appearance, Mesh } from 'softkey/m3g';
import { ARCH_THICKNESS, RING_RADIUS, SPIRE_RADIUS, type Thing } from '../rules/course';
import { MeshBuilder, type Vertex, loop, noise } from './mesh-builder';

const RED = 0xf03428;
const CREAM = 0xfffaf0;
const GLASS = 0x3aa8f0;
const GOLD = [0xffd800, 0xfffff0];
const STRATA = [0xa84c34, 0xe8945a, 0xc85f3c, 0xf4bc7c];

/** A cross-section of a body that lies along z. */
const hoop = (corners: number, width: number, height: number, y: number, z: number): Vertex[] =>
  loop(corners, (sin, cos) => [width * sin, y + height * cos, z]);

/** A cross-section of a wing that lies along x. */
const rib = (x: number, y: number, z: number, chord: number): Vertex[] =>
  loop(4, (sin, cos) => [x, y + 0.1 * chord * cos, z + chord * sin]);

export function buildPlane(appearance: Appearance): Mesh {
  const fin = (y: number, z: number, chord: number): Vertex[] =>
    loop(4, (sin, cos) => [0.14 * chord * sin, y, z + chord * cos]);
  const wing = [
    [-2.05, 0.26, 0.15, 0],
    [-1.95, 0.24, 0.1, 0.3],
    [-1.4, 0.16, 0, 0.42],
    [0, -0.05, -0.15, 0.6],
  ];
  const ribs = [
    ...wing,
    ...wing
      .slice(0, -1)
      .reverse()
      .map(([x, ...rest]) => [-x, ...rest]),
  ];
  return new MeshBuilder(0.3)
    .loft(
      [
        hoop(6, 0, 0, 0.15, 1.9),
        hoop(6, 0.14, 0.16, 0.12, 1.6),
        hoop(6, 0.4, 0.38, 0, 0),
        hoop(6, 0.36, 0.34, 0, -1.1),
        hoop(6, 0, 0, 0, -1.6),
      ],
      (section) => (section === 2 ? CREAM : RED),
    )
    .loft([hoop(4, 0, 0, 0.3, 0.75), hoop(4, 0.28, 0.33, 0.33, -0.1), hoop(4, 0, 0, 0.3, -0.7)], () => GLASS)
    .loft(
      ribs.map(([x, y, z, chord]) => rib(x, y, z, chord)),
      (section) => (section === 2 || section === 3 ? CREAM : RED),
    )
    .loft([rib(-0.85, 0.2, 1.75, 0.14), rib(0, 0.18, 1.55, 0.32), rib(0.85, 0.2, 1.75, 0.14)], () => CREAM)
    .loft([fin(0.15, 1.5, 0.4), fin(0.9, 1.8, 0.18), fin(0.95, 1.85, 0)], () => RED)
    .build(appearance);
}

/** A flat outline of the plane. */
export function buildShadow(appearance: Appearance): Mesh {
  const across = (reach: number, z: number): Vertex[] => [
    [-reach, 0, z],
    [reach, 0, z],
  ];
  const outline = [
    across(0.8, 1.9),
    across(0.2, 1.3),
    across(0.35, 0.45),
    across(2, 0.35),
    across(2, -0.2),
    across(0.35, -0.7),
    across(0.1, -1.6),
  ];
  return new MeshBuilder().loft(outline, () => 0xe0f0ff).build(appearance);
}

function ring(): MeshBuilder {
  const segments = 12;
  const sections = Array.from({ length: segments + 1 }, (_, index) => {
    const angle = (2 * Math.PI * index) / segments;
    return loop(3, (sin, cos) => {
      const radius = RING_RADIUS + 0.42 * sin;
      return [radius * Math.cos(angle), radius * Math.sin(angle), -0.42 * cos];
    });
  });
  return new MeshBuilder(0.8).loft(sections, (section) => GOLD[section & 1]);
}

function spire(): MeshBuilder {
  const levels = [
    [-0.5, 1.5],
    [2, 1.05],
    [6, 0.9],
    [9.5, 0.85],
    [11.5, 1.25],
    [13, 0],
  ];
  const sections = levels.map(([y, share], level) =>
    loop(5, (sin, cos, corner) => {
      const radius = SPIRE_RADIUS * share * (1 + 0.12 * noise(level, corner));
      return [radius * sin, y + 0.5 * noise(corner, level), radius * cos];
    }),
  );
  return new MeshBuilder().loft(sections, (level) => STRATA[level % STRATA.length]);
}

/** It is as thick as the rules say over the airspace, and flares into the walls beyond. */
function arch(): MeshBuilder {
  const sections = [-17, -10, -5, 0, 5, 10, 17].map((x, index) =>
    loop(5, (sin, cos, corner) => {
      const radius =
        (ARCH_THICKNESS / 2) *
        (Math.abs(x) > 10 ? 3.2 : Math.abs(x) > 5 ? 1.3 : 1 + 0.15 * noise(index, corner));
      return [x, radius * cos - (radius - ARCH_THICKNESS / 2) * 0.7, radius * sin];
    }),
  );
  return new MeshBuilder().loft(sections, (_, vertex) => STRATA[(vertex + 3) % STRATA.length]);
}

export const THING_MODELS: Record<Thing['kind'], () => MeshBuilder> = { ring, spire, arch };
