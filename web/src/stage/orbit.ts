/** A camera that circles the tower and keeps it in frame. */
import { MathUtils, PerspectiveCamera, Vector3 } from "three";

const FIELD_OF_VIEW = 30;
const ELEVATION = { least: 0.03, most: 1.45 };
const MOST_ZOOM = 3;

/** An upright cylinder. */
export interface Extent {
  height: number;
  radius: number;
  /** The height of its foot. */
  base?: number;
  /** Where it stands, if not on the table's centre. */
  x?: number;
  z?: number;
}

/** The camera's settings that it can glide between. */
export type Shot = Pick<Orbit, "azimuth" | "elevation" | "zoom" | "close" | "height" | "ahead" | "aside" | "pixels">;

export class Orbit {
  readonly camera = new PerspectiveCamera(FIELD_OF_VIEW, 1, 1, 400);
  /** 0 looks from the south; it grows as the camera walks round by the east. */
  azimuth = 0.6;
  elevation = 0.35;
  extent: Extent = { height: 8, radius: 4 };
  zoom = 1;
  /** From 0, which shows the whole extent, to 1, which shows the close-up. */
  close = 0;
  /** The close-up's centre: this high, and this far from the tower's axis towards the camera and to its right. */
  height = 0;
  ahead = 0;
  aside = 0;
  /** The close-up's scale: CSS pixels for one unit at its centre. */
  pixels = 70;
  /** In CSS pixels. */
  canvasHeight = 1;
  /** Zoomed in, where the camera looks: from -1 at the foot to 1 at the top. */
  private slide = 0;

  /** Follows a drag given in screen heights. Zoomed in, dragging up and down travels along the tower. */
  drag(across: number, down: number): void {
    this.azimuth -= across * 4.5;
    const slide = this.zoom > 1.1 ? this.slide + (down * 2) / (this.zoom - 1) : Infinity;
    if (this.close > 0.5) {
      const height = this.height + (down * this.canvasHeight) / (this.pixels * this.zoom);
      this.height = MathUtils.clamp(height, 0, this.extent.height);
    } else if (Math.abs(slide) <= 1) this.slide = slide;
    else this.elevation = MathUtils.clamp(this.elevation + down * 2.2, ELEVATION.least, ELEVATION.most);
  }

  /** Zooming out of a close-up leads back to the whole extent. */
  magnify(factor: number): void {
    const zoom = this.zoom * factor;
    if (zoom < 1) this.close = Math.max(this.close + 1.5 * Math.log(zoom), 0);
    this.zoom = MathUtils.clamp(zoom, 1, MOST_ZOOM);
  }

  /** Puts the camera where its settings say. */
  place(): void {
    const { height, radius, base = 0, x = 0, z = 0 } = this.extent;
    const [sine, cosine] = [Math.sin(this.elevation), Math.cos(this.elevation)];
    const tangent = Math.tan(MathUtils.degToRad(FIELD_OF_VIEW / 2));
    const halfHeight = (height / 2) * cosine + radius * sine;
    const far = Math.max(halfHeight, radius / this.camera.aspect) / tangent + radius * 0.6;
    const near = this.canvasHeight / this.pixels / 2 / tangent;
    const distance = MathUtils.lerp(far, near, this.close) / this.zoom;
    const centre = new Vector3(this.aside, this.height, this.ahead).applyAxisAngle(this.camera.up, this.azimuth);
    const target = new Vector3(x, base + (height / 2) * (1 + this.slide * (1 - 1 / this.zoom)), z);
    target.lerp(centre, this.close);
    this.camera.position.setFromSphericalCoords(distance, Math.PI / 2 - this.elevation, this.azimuth).add(target);
    this.camera.lookAt(target);
    this.camera.updateMatrixWorld();
  }
}
