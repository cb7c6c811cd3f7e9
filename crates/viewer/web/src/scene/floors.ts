/** The floors of a level by their place on the ground plan, whatever the camera can see of them. */
import { Box2, type BufferGeometry, Triangle, Vector2, Vector3 } from "three";

/** A surface is a floor if the upward part of its normal is greater than this. */
export const MIN_FLOOR_NORMAL_Z = 0.6;
const CORNERS = 3;
/** A place on the edge between two triangles must not fall through by rounding. */
const EDGE_TOLERANCE = 1e-6;

interface Floor {
  /** The triangle as seen from above, at height 0. */
  outline: Triangle;
  cornerHeights: Vector3;
  bounds: Box2;
}

export class Floors {
  private constructor(private readonly floors: Floor[]) {}

  static of(geometry: BufferGeometry): Floors {
    const positions = geometry.getAttribute("position");
    const floors: Floor[] = [];
    const normal = new Vector3();
    for (let first = 0; first < positions.count; first += CORNERS) {
      const outline = new Triangle().setFromAttributeAndIndices(
        positions,
        first,
        first + 1,
        first + 2,
      );
      if (outline.getNormal(normal).z <= MIN_FLOOR_NORMAL_Z) continue;
      const corners = [outline.a, outline.b, outline.c];
      const cornerHeights = new Vector3(outline.a.z, outline.b.z, outline.c.z);
      for (const corner of corners) corner.z = 0;
      const bounds = new Box2().setFromPoints(corners.map(({ x, y }) => new Vector2(x, y)));
      floors.push({ outline, cornerHeights, bounds });
    }
    return new Floors(floors);
  }

  /** Returns only the floors near a line, which are quicker to search many times. */
  along(from: Vector2, to: Vector2): Floors {
    const region = new Box2().setFromPoints([from, to]);
    return new Floors(this.floors.filter(({ bounds }) => bounds.intersectsBox(region)));
  }

  /** Returns the height of the highest floor at `place` that is not above `limit`. */
  highestBelow(place: Vector2, limit: number): number | undefined {
    const onGround = new Vector3(place.x, place.y, 0);
    const weights = new Vector3();
    let highest: number | undefined;
    for (const { outline, cornerHeights, bounds } of this.floors) {
      if (!bounds.containsPoint(place)) continue;
      outline.getBarycoord(onGround, weights);
      if (Math.min(weights.x, weights.y, weights.z) < -EDGE_TOLERANCE) continue;
      const height = weights.dot(cornerHeights);
      if (height <= limit && height > (highest ?? -Infinity)) highest = height;
    }
    return highest;
  }
}
