/** A camera that circles the tower and keeps it in frame. */
import { MathUtils, PerspectiveCamera, Vector3 } from "three";

const FIELD_OF_VIEW = 30;
const ELEVATION = { least: 0.03, most: 1.45 };
const MOST_ZOOM = 3;

/** An upright cylinder on the table's centre. */
export interface Extent {
  height: number;
  radius: number;
  /** The height of its foot. */
  base?: number;
}

export class Orbit {
  readonly camera = new PerspectiveCamera(FIELD_OF_VIEW, 1, 1, 400);
  /** 0 looks from the south; it grows as the camera walks round by the east. */
  azimuth = 0.6;
  elevation = 0.35;
  extent: Extent = { height: 8, radius: 4 };
  private zoom = 1;
  /** Zoomed in, where the camera looks: from -1 at the foot to 1 at the top. */
  private slide = 0;

  /** Follows a drag given in screen heights. Zoomed in, dragging up and down travels along the tower. */
  drag(across: number, down: number): void {
    this.azimuth -= across * 4.5;
    const slide = this.zoom > 1.1 ? this.slide + (down * 2) / (this.zoom - 1) : Infinity;
    if (Math.abs(slide) <= 1) this.slide = slide;
    else this.elevation = MathUtils.clamp(this.elevation + down * 2.2, ELEVATION.least, ELEVATION.most);
  }

  magnify(factor: number): void {
    this.zoom = MathUtils.clamp(this.zoom * factor, 1, MOST_ZOOM);
  }

  /** Puts the camera where its settings say. */
  place(): void {
    const { height, radius, base = 0 } = this.extent;
    const [sine, cosine] = [Math.sin(this.elevation), Math.cos(this.elevation)];
    const tangent = Math.tan(MathUtils.degToRad(FIELD_OF_VIEW / 2));
    const halfHeight = (height / 2) * cosine + radius * sine;
    const distance = (Math.max(halfHeight, radius / this.camera.aspect) / tangent + radius * 0.6) / this.zoom;
    const target = new Vector3(0, base + (height / 2) * (1 + this.slide * (1 - 1 / this.zoom)), 0);
    this.camera.position.setFromSphericalCoords(distance, Math.PI / 2 - this.elevation, this.azimuth).add(target);
    this.camera.lookAt(target);
    this.camera.updateMatrixWorld();
  }
}
