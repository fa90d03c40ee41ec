import { IOException } from '#api/java/io/exceptions';
import { Appearance } from '../Appearance';
import { Background } from '../Background';
import { Camera } from '../Camera';
import { Group } from '../Group';
import { Image2D } from '../Image2D';
import { IndexBuffer } from '../IndexBuffer';
import { Light } from '../Light';
import { Mesh } from '../Mesh';
import { MorphingMesh } from '../MorphingMesh';
import { Node } from '../Node';
import { SkinnedMesh } from '../SkinnedMesh';
import { Sprite3D } from '../Sprite3D';
import { VertexBuffer } from '../VertexBuffer';
import { World } from '../World';
import type { ObjectReader } from './object-reader';

export function readCamera(data: ObjectReader): Camera {
  const camera = data.node()(new Camera());
  const type = data.byte();
  if (type === Camera.GENERIC) camera.setGeneric(data.matrix());
  else if (type === Camera.PARALLEL) camera.setParallel(data.float(), ...data.vector());
  else if (type === Camera.PERSPECTIVE) camera.setPerspective(data.float(), ...data.vector());
  else throw new IOException(`${type} is no type of projection`);
  return camera;
}

export function readLight(data: ObjectReader): Light {
  const light = data.node()(new Light());
  light.setAttenuation(...data.vector());
  light.setColor(data.rgb());
  light.setMode(data.byte());
  light.setIntensity(data.float());
  light.setSpotAngle(data.float());
  light.setSpotExponent(data.float());
  return light;
}

export function readGroup(data: ObjectReader, group = new Group()): Group {
  data.node()(group);
  for (let count = data.uint32(); count > 0; count--) group.addChild(data.required(Node));
  return group;
}

export function readWorld(data: ObjectReader): World {
  const world = new World();
  readGroup(data, world);
  const camera = data.optional(Camera);
  if (camera !== null) world.setActiveCamera(camera);
  world.setBackground(data.optional(Background));
  return world;
}

export function readSprite(data: ObjectReader): Sprite3D {
  const apply = data.node();
  const image = data.required(Image2D);
  const appearance = data.optional(Appearance);
  const sprite = apply(new Sprite3D(data.boolean(), image, appearance));
  sprite.setCrop(data.int32(), data.int32(), data.int32(), data.int32());
  return sprite;
}

function meshParts(data: ObjectReader): [VertexBuffer, IndexBuffer[], (Appearance | null)[]] {
  const vertices = data.required(VertexBuffer);
  const submeshes = data.counted(8, () => [data.required(IndexBuffer), data.optional(Appearance)] as const);
  return [vertices, submeshes.map(([triangles]) => triangles), submeshes.map(([, appearance]) => appearance)];
}

export function readMesh(data: ObjectReader): Mesh {
  return data.node()(new Mesh(...meshParts(data)));
}

export function readMorphingMesh(data: ObjectReader): MorphingMesh {
  const apply = data.node();
  const [base, submeshes, appearances] = meshParts(data);
  const entries = data.counted(8, () => [data.required(VertexBuffer), data.float()] as const);
  const targets = entries.map(([target]) => target);
  const mesh = apply(new MorphingMesh(base, targets, submeshes, appearances));
  mesh.setWeights(entries.map(([, weight]) => weight));
  return mesh;
}

export function readSkinnedMesh(data: ObjectReader): SkinnedMesh {
  const mesh = data.node()(new SkinnedMesh(...meshParts(data), data.required(Group)));
  const count = data.uint32();
  data.budget.spend('objects', count);
  for (let i = 0; i < count; i++) {
    const bone = data.required(Node);
    const firstVertex = data.int32();
    const vertexCount = data.int32();
    mesh.addTransform(bone, data.int32(), firstVertex, vertexCount);
    data.budget.spend('vertices in the ranges of bones', vertexCount);
  }
  return mesh;
}
