import { ensuring, inTurn } from '#api/blocking-loops';
import { placementOf } from '#api/javax/microedition/lcdui/game/Layer';
import { LayerManager as MidpLayerManager, enterView } from '#api/javax/microedition/lcdui/game/LayerManager';
import { type Graphics, contextOf } from '#api/javax/microedition/lcdui/Graphics';
import type { Blocking } from '#kernel';

/** The same as MIDP 2.0's LayerManager, for Siemens's layers. */
export class LayerManager extends MidpLayerManager {
  /** A midlet's own kind of layer may block while it paints. */
  override paint(g: Graphics, x: number, y: number): Blocking<void> {
    const { layers, before } = enterView(this, g, x, y);
    return ensuring(
      () => inTurn(layers.toReversed(), (layer) => placementOf(layer).visible && layer.paint(g)),
      () => Object.assign(contextOf(g), before),
    );
  }
}
