import { IllegalArgumentException } from '#api/java/lang/exceptions';
import { charge } from '#kernel';
import type { Engine } from './engine/engine';
import { type Ints, addPrimitives, lengthsOf } from './engine/primitives';
import { type Projection, byAngle, byNearPlane, byScale, bySize } from './engine/projection';
import { type FigureLayout, transAt } from './FigureLayout';
import { type Texture, texelsOf } from './Texture';

const VERSION_1_0 = 0xfe000001 | 0;

/** The top byte of a command. Those below `End` are primitives. */
const enum Opcode {
  End = 0x80,
  Nop,
  Flush,
  Attribute,
  Clip,
  Centre,
  TextureIndex,
  AffineIndex,
  ParallelScale = 0x90,
  ParallelSize,
  PerspectiveAngle,
  PerspectiveSize,
  AmbientLight = 0xa0,
  ParallelLight,
  Threshold = 0xaf,
}

const enum Attribute {
  Lighting = 1,
  SphereMap = 2,
  Toon = 4,
  Blending = 8,
}

/** Runs the commands on an engine that has the settings of the call. `x` and `y` move each centre. */
export function runCommandList(
  engine: Engine,
  commands: Ints,
  textures: readonly (Texture | null)[],
  layout: FigureLayout,
  x: number,
  y: number,
): void {
  const list = commands instanceof Int32Array ? commands : Int32Array.from(commands);
  if (list[0] !== VERSION_1_0) throw new IllegalArgumentException('The command list is not of version 1.0');
  const { camera, shading } = engine;
  const { sphereMap } = shading;
  let texture = texelsOf(textures[0]);
  let at = 1;
  const skip = (count: number): number => {
    if ((at += count) > list.length)
      throw new IllegalArgumentException('The command list ends inside a command');
    return at - count;
  };
  const next = (): number => list[skip(1)];
  const take = (count: number): Int32Array => list.subarray(skip(count), at);
  // A projection that is out of range leaves the last one in force.
  const project = (projection: Projection | null): void => {
    if (projection !== null) camera.setProjection(projection);
  };

  while (at < list.length) {
    const command = next();
    const operand = command & 0xffffff;
    charge(1);
    switch ((command >>> 24) as Opcode) {
      case Opcode.End:
        return;
      case Opcode.Nop:
        skip(operand);
        break;
      case Opcode.Flush:
        engine.flush();
        break;
      case Opcode.Attribute:
        shading.isLit = (operand & Attribute.Lighting) !== 0;
        shading.sphereMap = operand & Attribute.SphereMap ? sphereMap : null;
        shading.isToon = (operand & Attribute.Toon) !== 0;
        shading.blends = (operand & Attribute.Blending) !== 0;
        break;
      case Opcode.Clip:
        engine.clip(next(), next(), next(), next());
        break;
      case Opcode.Centre:
        camera.setCentre(next() + x, next() + y);
        break;
      case Opcode.TextureIndex:
        texture = texelsOf(textures[operand]);
        break;
      case Opcode.AffineIndex:
        camera.setMatrix(transAt(layout, operand));
        break;
      case Opcode.ParallelScale:
        project(byScale(next(), next()));
        break;
      case Opcode.ParallelSize:
        project(bySize(next(), next()));
        break;
      case Opcode.PerspectiveAngle:
        project(byAngle(next(), next(), next()));
        break;
      case Opcode.PerspectiveSize:
        project(byNearPlane(next(), next(), next(), next()));
        break;
      case Opcode.AmbientLight:
        shading.setAmbientLight(next());
        break;
      case Opcode.ParallelLight:
        shading.setParallelLight(next(), next(), next(), next());
        break;
      case Opcode.Threshold:
        shading.setToonLevels(next(), next(), next());
        break;
      default: {
        const count = operand >> 16;
        const lengths = lengthsOf(command, count);
        addPrimitives(engine, texture, command, count, {
          positions: take(lengths.positions),
          normals: take(lengths.normals),
          texture: take(lengths.texture),
          colours: take(lengths.colours),
        });
      }
    }
  }
}
