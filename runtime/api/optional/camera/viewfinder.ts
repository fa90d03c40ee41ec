import { fitted } from '#api/drawing/scaling';
import { handedOut } from '#api/handed-out';
import { IllegalArgumentException, IllegalStateException } from '#api/java/lang/exceptions';
import { JavaString } from '#api/java/lang/JavaString';
import { requirePermission } from '#api/javax/microedition/io/permissions';
import { Canvas, canvasViewOf } from '#api/javax/microedition/lcdui/Canvas';
import type { Graphics } from '#api/javax/microedition/lcdui/Graphics';
import { type Image, imageOf } from '#api/javax/microedition/lcdui/Image';
import { ImageItem } from '#api/javax/microedition/lcdui/ImageItem';
import { within } from '#api/javax/microedition/media/arguments';
import { VideoControl } from '#api/javax/microedition/media/control/index';
import type { ControlledPlayer } from '#api/javax/microedition/media/control/player-controls';
import { Player } from '#api/javax/microedition/media/Player';
import { PlayerListener } from '#api/javax/microedition/media/PlayerListener';
import type { Box } from '#api/ui/box';
import type { CanvasView } from '#api/ui/canvas-view';
import { Surface } from '#gfx/surface';
import { currentPhone } from '#kernel';
import { Scene } from './scene';
import { snapshotOf } from './snapshot';

const ITEM_CLASS = 'javax.microedition.lcdui.Item';
const MAX_SIDE = 2048;

/** Shows the viewfinder again, because its player has started or stopped. */
export let refreshViewfinder: (viewfinder: Viewfinder) => void;

/** Shows what the camera sees, on a Canvas or as an item of a Form. It is black until its player starts. */
export class Viewfinder implements VideoControl {
  static readonly interfaces = ['VideoControl', 'GUIControl'].map(
    (name) => `javax/microedition/media/control/${name}`,
  );
  readonly #phone = currentPhone();
  readonly #scene = this.#phone.service(Scene);
  readonly #player: ControlledPlayer;
  #host: CanvasView | ImageItem | null = null;
  #box: Box;
  #isVisible = false;
  #isFullScreen = false;
  #hasStarted = false;
  #image: Image | null = null;

  static {
    refreshViewfinder = (viewfinder) => viewfinder.#refresh();
  }

  constructor(player: ControlledPlayer) {
    const { picture } = this.#scene;
    const { canvas } = this.#phone.profile;
    const bounds = {
      width: Math.min(picture.width, canvas.width),
      height: Math.min(picture.height, canvas.height),
    };
    const [width, height] = fitted(picture, bounds);
    this.#player = player;
    this.#box = { x: 0, y: 0, width, height };
  }

  initDisplayMode(mode: number, arg: unknown): ImageItem | null {
    if (this.#host !== null) throw new IllegalStateException('The display mode has been set');
    const className = arg instanceof JavaString ? arg.text : arg;
    if (mode === VideoControl.USE_DIRECT_VIDEO && arg instanceof Canvas) {
      this.#host = canvasViewOf(arg);
      this.#host.overlays.push({ draw: (g) => this.#draw(g) });
    } else if (mode === VideoControl.USE_GUI_PRIMITIVE && (arg === null || className === ITEM_CLASS)) {
      this.#host = new ImageItem(null, null, ImageItem.LAYOUT_CENTER, null);
      this.#isVisible = true;
    } else throw new IllegalArgumentException(`Display mode ${mode} cannot take that argument`);
    this.#refresh();
    return this.#host instanceof ImageItem ? this.#host : null;
  }

  getSourceWidth(): number {
    return this.#scene.picture.width;
  }

  getSourceHeight(): number {
    return this.#scene.picture.height;
  }

  getDisplayX(): number {
    return this.#box.x;
  }

  getDisplayY(): number {
    return this.#box.y;
  }

  getDisplayWidth(): number {
    return this.#area.width;
  }

  getDisplayHeight(): number {
    return this.#area.height;
  }

  setDisplayLocation(x: number, y: number): void {
    if (this.#requireHost() instanceof ImageItem) return;
    this.#box = { ...this.#box, x: x | 0, y: y | 0 };
    this.#refresh();
  }

  setDisplaySize(width: number, height: number): void {
    this.#requireHost();
    this.#box = {
      ...this.#box,
      width: within(width, 1, MAX_SIDE, 'width'),
      height: within(height, 1, MAX_SIDE, 'height'),
    };
    this.#resize();
  }

  setDisplayFullScreen(fullScreenMode: boolean): void {
    this.#requireHost();
    this.#isFullScreen = Boolean(fullScreenMode);
    this.#resize();
  }

  setVisible(visible: boolean): void {
    this.#requireHost();
    this.#isVisible = Boolean(visible);
    this.#refresh();
  }

  getSnapshot(imageType: string | null): Int8Array {
    this.#requireHost();
    requirePermission(this.#phone, 'javax.microedition.media.control.VideoControl.getSnapshot');
    return snapshotOf(this.#scene, imageType);
  }

  get #area(): Box {
    const host = this.#requireHost();
    const { width, height } = host instanceof ImageItem ? this.#phone.profile.canvas : host;
    return this.#isFullScreen ? { x: 0, y: 0, width, height } : this.#box;
  }

  #requireHost(): CanvasView | ImageItem {
    if (this.#host === null) throw new IllegalStateException('Call initDisplayMode first');
    return this.#host;
  }

  #resize(): void {
    this.#refresh();
    this.#player.post(PlayerListener.SIZE_CHANGED, this);
  }

  readonly #refresh = (): void => {
    const host = this.#host;
    const state = this.#player.state();
    this.#hasStarted ||= state === Player.STARTED;
    this.#scene.watchers[state === Player.STARTED ? 'add' : 'delete'](this.#refresh);
    if (host === null) return;
    const { width, height } = this.#area;
    const pixels = this.#hasStarted ? this.#scene.view(width, height).pixels : new Int32Array(width * height);
    this.#phone.cpu.draw('viewfinder', pixels.length);
    const surface = new Surface(width, height, this.#phone.profile.screen.bits, pixels).seal(false);
    this.#image = this.#isVisible && state !== Player.CLOSED ? imageOf(surface) : null;
    if (host instanceof ImageItem) host.setImage(this.#image);
    else host.repaint(0, 0, host.width, host.height);
  };

  #draw(g: Graphics): void {
    if (this.#image !== null) g.drawImage(this.#image, this.#area.x, this.#area.y, 0);
  }
}

handedOut(Viewfinder);
