import { type Canvas, Graphics, Image } from 'softkey/midp';
import { COURT_SIZE } from '../rules/court';

const TOP_LEFT = Graphics.TOP | Graphics.LEFT;
const CENTRE = Graphics.VCENTER | Graphics.HCENTER;

/** On some handsets a title takes about this much from the canvas. */
const TITLE_ROOM = 24;

/** Centres a picture of the court's size on a canvas, with a brick wall round it. */
export class Frame {
  /** A handset that has no room for both the court and its soft key labels gives up the labels. */
  readonly fullScreen: boolean;
  private wall: Image | null = null;

  constructor(private readonly canvas: Canvas) {
    this.fullScreen = canvas.getHeight() < COURT_SIZE;
    if (this.fullScreen) canvas.setFullScreenMode(true);
    else if (canvas.getHeight() >= COURT_SIZE + TITLE_ROOM) canvas.setTitle('Basketball');
  }

  /** The wall never changes, so a frame need not paint it again. */
  repaintPicture(): void {
    const { canvas } = this;
    canvas.repaint(
      (canvas.getWidth() - COURT_SIZE) >> 1,
      (canvas.getHeight() - COURT_SIZE) >> 1,
      COURT_SIZE,
      COURT_SIZE,
    );
  }

  draw(g: Graphics, picture: Image): void {
    const width = this.canvas.getWidth();
    const height = this.canvas.getHeight();
    if (width > COURT_SIZE || height > COURT_SIZE)
      g.drawImage((this.wall ??= buildWall(width, height)), 0, 0, TOP_LEFT);
    g.drawImage(picture, width >> 1, height >> 1, CENTRE);
  }
}

function buildWall(width: number, height: number): Image {
  const wall = Image.createImage(width, height);
  const g = wall.getGraphics();
  const bricks = Image.createImage('/bricks.png');
  for (let y = 0; y < height; y += bricks.getHeight()) {
    for (let x = 0; x < width; x += bricks.getWidth()) g.drawImage(bricks, x, y, TOP_LEFT);
  }
  g.drawImage(Image.createImage('/surround.png'), width >> 1, height >> 1, CENTRE);
  return wall;
}
