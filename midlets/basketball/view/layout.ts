import { type Canvas, Graphics, Image } from 'softkey/midp';
import { COURT_SIZE } from '../rules/court';
import { loadZoomed } from './zoom';

const TOP_LEFT = Graphics.TOP | Graphics.LEFT;
const CENTRE = Graphics.VCENTER | Graphics.HCENTER;

/** On some handsets a title takes about this much from the canvas. */
const TITLE_ROOM = 24;
/** The least of the court that must show each way. The rest is its margins and the top of the crowd. */
const NEEDED = 120;

/** Shows the court as large as a canvas allows, centred, with a brick wall round it if there is room left. */
export class Layout {
  /** The screen's pixels to one of the court's. */
  readonly zoom: number;
  /** The size of the picture, which is less than the zoomed court's where the canvas is. */
  readonly width: number;
  readonly height: number;
  /** A handset that has no room for both the court and its soft key labels gives up the labels. */
  readonly fullScreen: boolean;
  private wall: Image | null = null;

  constructor(private readonly canvas: Canvas) {
    const zoomFor = (room: number): number => Math.max(1, (room / NEEDED) | 0);
    this.fullScreen = canvas.getHeight() < zoomFor(canvas.getWidth()) * NEEDED;
    if (this.fullScreen) canvas.setFullScreenMode(true);
    this.zoom = zoomFor(Math.min(canvas.getWidth(), canvas.getHeight()));
    if (!this.fullScreen && (this.zoom > 1 || canvas.getHeight() >= COURT_SIZE + TITLE_ROOM))
      canvas.setTitle('Basketball');
    this.width = Math.min(canvas.getWidth(), this.zoom * COURT_SIZE);
    this.height = Math.min(canvas.getHeight(), this.zoom * COURT_SIZE);
  }

  /** The wall never changes, so a frame need not paint it again. */
  repaintPicture(): void {
    const { canvas, width, height } = this;
    canvas.repaint((canvas.getWidth() - width) >> 1, (canvas.getHeight() - height) >> 1, width, height);
  }

  /** A picture that is too large loses its sides and its bottom. */
  draw(g: Graphics, picture: Image): void {
    const width = this.canvas.getWidth();
    const height = this.canvas.getHeight();
    if (width > this.width || height > this.height)
      g.drawImage((this.wall ??= this.buildWall(width, height)), 0, 0, TOP_LEFT);
    g.drawImage(picture, width >> 1, (height - this.height) >> 1, Graphics.TOP | Graphics.HCENTER);
  }

  private buildWall(width: number, height: number): Image {
    const wall = Image.createImage(width, height);
    const g = wall.getGraphics();
    const bricks = loadZoomed('/bricks.png', this.zoom);
    for (let y = 0; y < height; y += bricks.getHeight()) {
      for (let x = 0; x < width; x += bricks.getWidth()) g.drawImage(bricks, x, y, TOP_LEFT);
    }
    g.drawImage(loadZoomed('/surround.png', this.zoom), width >> 1, height >> 1, CENTRE);
    return wall;
  }
}
