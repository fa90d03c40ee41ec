import { IndexOutOfBoundsException } from '#api/java/lang/exceptions';
import type { CompositingData, CompositingMode } from './CompositingMode';
import type { Fog, FogData } from './Fog';
import type { Material, MaterialData } from './Material';
import { DATA, Object3D, dataOf, dataOrNull, declareClass, ownerOrNull } from './Object3D';
import type { PolygonData, PolygonMode } from './PolygonMode';
import type { Texture2D, TextureData } from './Texture2D';
import { indexBelow } from './checks';
import { TEXTURE_UNITS } from './limits';
import { ObjectData } from './scene/object-data';

export class AppearanceData extends ObjectData {
  declare owner: Appearance;
  layer = 0;
  compositing: CompositingData | null = null;
  polygon: PolygonData | null = null;
  fog: FogData | null = null;
  material: MaterialData | null = null;
  textures: (TextureData | null)[] = [null, null];

  override references(): readonly (ObjectData | null)[] {
    return [this.compositing, this.polygon, this.fog, this.material, ...this.textures];
  }
}

/** How a submesh or a sprite looks. Each of its parts may be null. */
export class Appearance extends Object3D {
  declare readonly [DATA]: AppearanceData;

  static {
    declareClass(this);
  }

  constructor() {
    super(new AppearanceData());
  }

  /** From -63 to 63. Lower layers are drawn first, and within a layer what is opaque comes first. */
  setLayer(layer: number): void {
    if (layer < -63 || layer > 63)
      throw new IndexOutOfBoundsException(`Layer ${layer} is not from -63 to 63`);
    dataOf(this).layer = layer | 0;
  }

  getLayer(): number {
    return dataOf(this).layer;
  }

  setFog(fog: Fog | null): void {
    dataOf(this).fog = dataOrNull(fog);
  }

  getFog(): Fog | null {
    return ownerOrNull(dataOf(this).fog);
  }

  setPolygonMode(polygonMode: PolygonMode | null): void {
    dataOf(this).polygon = dataOrNull(polygonMode);
  }

  getPolygonMode(): PolygonMode | null {
    return ownerOrNull(dataOf(this).polygon);
  }

  setCompositingMode(compositingMode: CompositingMode | null): void {
    dataOf(this).compositing = dataOrNull(compositingMode);
  }

  getCompositingMode(): CompositingMode | null {
    return ownerOrNull(dataOf(this).compositing);
  }

  /** With null, the surface is not lit. */
  setMaterial(material: Material | null): void {
    dataOf(this).material = dataOrNull(material);
  }

  getMaterial(): Material | null {
    return ownerOrNull(dataOf(this).material);
  }

  /** `index` is the texture unit, 0 or 1. */
  setTexture(index: number, texture: Texture2D | null): void {
    dataOf(this).textures[indexBelow(index, TEXTURE_UNITS, 'texture unit')] = dataOrNull(texture);
  }

  getTexture(index: number): Texture2D | null {
    return ownerOrNull(dataOf(this).textures[indexBelow(index, TEXTURE_UNITS, 'texture unit')]);
  }
}
