import {
  Appearance,
  Background,
  Camera,
  CompositingMode,
  Fog,
  Graphics3D,
  type Group,
  Image2D,
  type Mesh,
  PolygonMode,
  Texture2D,
  Transform,
} from 'softkey/m3g';
import { type Graphics, Image } from 'softkey/midp';
import { type Thing, riverAt } from '../rules/course';
import { type Flight, SIGHT, STEERING_SPEED } from '../rules/flight';
import { THING_MODELS, buildPlane, buildShadow } from './models';
import { STRETCH, STRETCHES, buildStretch } from './terrain';

/** The colour of the sky at the horizon, into which the canyon fades. */
const HAZE = 0xffd2a0;
/** On a tall screen this colour shows above the sky's picture. */
const ZENITH = 0x2c3a8c;
const CLEAR_AIR = 35;
/** Where the camera is from the plane, how much of the plane's sideways move it follows, and its slant. */
const CAMERA = { behind: 9.5, above: 3.1, follows: 0.72, pitch: -7 };
/** The field of view in degrees, across the narrower side of the screen. */
const VIEW_ANGLE = 56;
const DEGREES = 180 / Math.PI;
/** The sky's picture has this many pixels to a unit of a view's tangent, and its horizon at this row. */
const SKY_SCALE = 200;
const SKY_HORIZON = 150;
const BANKING = 42;

const imageOf = (name: string): Image2D => new Image2D(Image2D.RGB, Image.createImage(name));

/** The heading of the river, in degrees to the left. */
const headingAt = (distance: number, span: number): number =>
  -Math.atan2(riverAt(distance + span) - riverAt(distance), span) * DEGREES;

/** Draws a flight in immediate mode. The plane stays at z = 0, and the canyon moves past it. */
export class Scene {
  private readonly g3 = Graphics3D.getInstance();
  private readonly camera = new Camera();
  private readonly sky = new Background();
  private readonly transform = new Transform();
  private readonly stretches: Group[];
  private readonly things: Record<Thing['kind'], Mesh>;
  private readonly plane: Mesh;
  private readonly shadow: Mesh;
  /** The size of the part of the sky's picture that shows. */
  private readonly skyWidth: number;
  private readonly skyHeight: number;

  constructor(width: number, height: number) {
    const across = 2 * Math.tan(VIEW_ANGLE / 2 / DEGREES);
    const down = (across * height) / Math.min(width, height);
    this.camera.setPerspective(2 * Math.atan(down / 2) * DEGREES, width / height, 1, SIGHT);
    this.skyHeight = Math.round(down * SKY_SCALE);
    this.skyWidth = Math.round((this.skyHeight * width) / height);
    this.sky.setImage(imageOf('/sky.png'));
    this.sky.setImageMode(Background.REPEAT, Background.BORDER);
    this.sky.setColor(ZENITH);

    const fog = new Fog();
    fog.setColor(HAZE);
    fog.setLinear(CLEAR_AIR, SIGHT);
    const facets = new PolygonMode();
    facets.setShading(PolygonMode.SHADE_FLAT);
    const [solid, water, shade] = [new Appearance(), new Appearance(), new Appearance()];
    solid.setFog(fog);
    solid.setPolygonMode(facets);
    const ripples = new Texture2D(imageOf('/water.png'));
    water.setFog(fog);
    water.setTexture(0, ripples);
    ripples.setFiltering(Texture2D.FILTER_BASE_LEVEL, Texture2D.FILTER_LINEAR);
    const darken = new CompositingMode();
    darken.setBlending(CompositingMode.MODULATE);
    shade.setCompositingMode(darken);
    shade.setPolygonMode(facets);

    const { ring, spire, arch } = THING_MODELS;
    this.stretches = Array.from({ length: STRETCHES }, (_, stretch) => buildStretch(stretch, solid, water));
    this.things = { ring: ring().build(solid), spire: spire().build(solid), arch: arch().build(solid) };
    this.plane = buildPlane(solid);
    this.shadow = buildShadow(shade);
  }

  draw(g: Graphics, flight: Flight): void {
    const { g3 } = this;
    const { distance } = flight;
    g3.bindTarget(g);
    try {
      this.aimCamera(flight);
      g3.clear(this.sky);
      for (
        let stretch = Math.floor((distance - CAMERA.behind) / STRETCH);
        stretch * STRETCH < distance + SIGHT - CAMERA.behind;
        stretch++
      )
        g3.render(
          this.stretches[(stretch + STRETCHES) % STRETCHES],
          this.at(0, 0, distance - stretch * STRETCH),
        );
      for (const thing of flight.ahead) {
        const place = this.at(
          riverAt(thing.distance) + thing.offset,
          thing.height,
          distance - thing.distance,
        );
        if (thing.kind === 'ring') place.postRotate(distance * 2, 0, 0, 1);
        g3.render(this.things[thing.kind], place);
      }
      this.drawPlane(flight);
    } finally {
      g3.releaseTarget();
    }
  }

  private at(x: number, y: number, z: number): Transform {
    this.transform.setIdentity();
    this.transform.postTranslate(x, y, z);
    return this.transform;
  }

  private aimCamera({ distance, offset, height }: Flight): void {
    const heading = headingAt(distance - CAMERA.behind, 3 * CAMERA.behind);
    const x = riverAt(distance) + offset * CAMERA.follows + CAMERA.behind * Math.tan(heading / DEGREES);
    const eye = this.at(x, CAMERA.above + 1 + height * CAMERA.follows, CAMERA.behind);
    eye.postRotate(heading, 0, 1, 0);
    eye.postRotate(CAMERA.pitch, 1, 0, 0);
    this.g3.setCamera(this.camera, eye);
    const { skyWidth, skyHeight } = this;
    const skyAt = (degrees: number): number => Math.round(-SKY_SCALE * Math.tan(degrees / DEGREES));
    this.sky.setCrop(
      skyAt(heading) - (skyWidth >> 1),
      SKY_HORIZON + skyAt(CAMERA.pitch) - (skyHeight >> 1),
      skyWidth,
      skyHeight,
    );
  }

  /** It blinks while it is immune, and is gone after its last crash. */
  private drawPlane({ distance, offset, height, drift, climb, immunity, planes }: Flight): void {
    if (planes === 0 || (immunity & 2) !== 0) return;
    const x = riverAt(distance) + offset;
    const heading = headingAt(distance, 4);
    const turn = drift / STEERING_SPEED + (heading - headingAt(distance + 12, 4)) / 25;
    const shadow = this.at(x, 0.15, -5 - height);
    shadow.postRotate(heading, 0, 1, 0);
    this.g3.render(this.shadow, shadow);
    const place = this.at(x, height, 0);
    place.postRotate(heading - 12 * turn, 0, 1, 0);
    place.postRotate(1.3 * climb, 1, 0, 0);
    place.postRotate(-BANKING * turn, 0, 0, 1);
    this.g3.render(this.plane, place);
  }
}
