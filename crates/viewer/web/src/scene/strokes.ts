import { Color, Group } from "three";
import { LineMaterial } from "three/addons/lines/LineMaterial.js";
import { LineSegments2 } from "three/addons/lines/LineSegments2.js";
import { LineSegmentsGeometry } from "three/addons/lines/LineSegmentsGeometry.js";
import { distance, raised, steps, towards, vector, yawBetween } from "../geometry";
import type { Place } from "../protocol";

/** Coloured lines, which show faintly through whatever hides them. What has been drawn replaces the old on `show`. */
export class Strokes extends Group {
  private readonly passes: LineSegments2[];
  private positions: number[] = [];
  private colours: number[] = [];

  constructor(linewidth: number, hiddenOpacity = 0.22) {
    super();
    const shared = { linewidth, vertexColors: true, transparent: true, depthWrite: false };
    const materials = [{ opacity: 1 }, { opacity: hiddenOpacity, depthTest: false }].filter(
      ({ opacity }) => opacity > 0,
    );
    this.passes = materials.map((own) => new LineSegments2(undefined, new LineMaterial({ ...shared, ...own })));
    this.add(...this.passes);
    this.show();
  }

  path(places: Place[], colour: string): void {
    const tint = new Color(colour).toArray();
    places.slice(1).forEach((to, at) => {
      this.positions.push(...(places[at] ?? to), ...to);
      this.colours.push(...tint, ...tint);
    });
  }

  /** A path with a head just short of its end. */
  arrow(places: Place[], colour: string): void {
    this.path(places, colour);
    const [from, to] = places.slice(-2);
    if (!from || !to) return;
    const tip = vector(to)
      .lerp(vector(from), Math.min(0.3, 14 / (distance(from, to) || 1)))
      .toArray();
    const back = yawBetween(to, from);
    this.path([towards(tip, back - 25, 18), tip, towards(tip, back + 25, 18)], colour);
  }

  ring(centre: Place, radius: number, colour: string): void {
    this.path(
      steps(radius > 12 ? 20 : 8).map((share) => towards(centre, 360 * share, radius)),
      colour,
    );
  }

  diamond(centre: Place, size: number, colour: string): void {
    const corners = [0, 90, 180, 270, 0].map((yaw) => towards(centre, yaw, size));
    this.path(corners, colour);
    for (const corner of corners.slice(1)) this.path([raised(centre, size), corner, raised(centre, -size)], colour);
  }

  show(): void {
    const geometry = new LineSegmentsGeometry().setPositions(this.positions).setColors(this.colours);
    for (const pass of this.passes) {
      pass.geometry.dispose();
      Object.assign(pass, { geometry, visible: this.positions.length > 0 });
    }
    [this.positions, this.colours] = [[], []];
  }
}

/** A curve that rises by `height` on its way. */
export function bow(from: Place, to: Place, height: number): Place[] {
  return steps(8).map((share) =>
    raised(vector(from).lerp(vector(to), share).toArray(), 4 * height * share * (1 - share)),
  );
}
