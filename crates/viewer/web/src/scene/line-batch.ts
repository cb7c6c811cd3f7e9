/** Coloured lines in the level, which can show faintly through whatever hides them. */
import {
  BufferGeometry,
  Color,
  Float32BufferAttribute,
  Group,
  LineBasicMaterial,
  LineSegments,
} from "three";
import { LineMaterial } from "three/addons/lines/LineMaterial.js";
import { LineSegments2 } from "three/addons/lines/LineSegments2.js";
import { LineSegmentsGeometry } from "three/addons/lines/LineSegmentsGeometry.js";
import {
  alongYaw,
  distance,
  fractions,
  FULL_TURN_DEGREES,
  lerp,
  raised,
  yawBetween,
} from "../geometry";
import type { Vec3 } from "../protocol";

/** An arrow's head is this far short of its end, but at most a fraction of its last segment. */
const ARROWHEAD_SETBACK = 14;
const MAX_ARROWHEAD_SETBACK_FRACTION = 0.3;
const ARROWHEAD_LENGTH = 18;
const ARROWHEAD_SPREAD_DEGREES = 25;
const MAX_SMALL_RING_RADIUS = 12;
const SMALL_RING_SEGMENTS = 8;
const RING_SEGMENTS = 20;
const DIAMOND_SIDES = 4;
const NUMBERS_PER_VERTEX = 3;
const PARABOLA_SEGMENTS = 8;

export interface LineStyle {
  /** The width is in pixels. Lines of width 1 are many times quicker to draw than wider ones. */
  width: number;
  /** The parts that are behind something are drawn with this opacity. */
  hiddenOpacity: number;
}

/** Lines are collected, and replace the ones on screen at `flush`. */
export class LineBatch extends Group {
  private readonly passes: (LineSegments | LineSegments2)[];
  private readonly isThin: boolean;
  private positions: number[] = [];
  private colours: number[] = [];

  constructor({ width, hiddenOpacity }: LineStyle) {
    super();
    this.isThin = width === 1;
    const createPass = (opacity: number, depthTest: boolean): LineSegments | LineSegments2 => {
      const common = {
        vertexColors: true,
        transparent: true,
        depthWrite: false,
        opacity,
        depthTest,
      };
      if (this.isThin) return new LineSegments(undefined, new LineBasicMaterial(common));
      return new LineSegments2(undefined, new LineMaterial({ ...common, linewidth: width }));
    };
    this.passes = [createPass(1, true)];
    if (hiddenOpacity > 0) this.passes.push(createPass(hiddenOpacity, false));
    this.add(...this.passes);
    this.flush();
  }

  path(points: Vec3[], colour: string): void {
    const rgb = new Color(colour).toArray();
    let previous: Vec3 | undefined;
    for (const point of points) {
      if (previous) {
        this.positions.push(...previous, ...point);
        this.colours.push(...rgb, ...rgb);
      }
      previous = point;
    }
  }

  /** Adds a path with an arrowhead just short of its end. */
  arrow(points: Vec3[], colour: string): void {
    this.path(points, colour);
    const from = points.at(-2);
    const to = points.at(-1);
    if (!from || !to) return;
    const setbackFraction = Math.min(
      MAX_ARROWHEAD_SETBACK_FRACTION,
      ARROWHEAD_SETBACK / distance(from, to),
    );
    const tip = lerp(to, from, setbackFraction);
    const backwardYaw = yawBetween(to, from);
    const leftBarb = alongYaw(tip, backwardYaw - ARROWHEAD_SPREAD_DEGREES, ARROWHEAD_LENGTH);
    const rightBarb = alongYaw(tip, backwardYaw + ARROWHEAD_SPREAD_DEGREES, ARROWHEAD_LENGTH);
    this.path([leftBarb, tip, rightBarb], colour);
  }

  /** Adds a horizontal circle. */
  ring(centre: Vec3, radius: number, colour: string, segments?: number): void {
    const usualSegments = radius > MAX_SMALL_RING_RADIUS ? RING_SEGMENTS : SMALL_RING_SEGMENTS;
    this.path(closedPolygon(centre, radius, segments ?? usualSegments), colour);
  }

  /** Adds the edges of an octahedron. */
  diamond(centre: Vec3, size: number, colour: string): void {
    const equator = closedPolygon(centre, size, DIAMOND_SIDES);
    const top = raised(centre, size);
    const bottom = raised(centre, -size);
    this.path(equator, colour);
    for (const corner of equator.slice(1)) this.path([top, corner, bottom], colour);
  }

  flush(): void {
    const geometry = this.createGeometry();
    for (const pass of this.passes) {
      pass.geometry.dispose();
      pass.geometry = geometry;
      pass.visible = this.positions.length > 0;
    }
    this.positions = [];
    this.colours = [];
  }

  private createGeometry(): BufferGeometry {
    const { positions, colours } = this;
    if (!this.isThin) return new LineSegmentsGeometry().setPositions(positions).setColors(colours);
    return new BufferGeometry()
      .setAttribute("position", new Float32BufferAttribute(positions, NUMBERS_PER_VERTEX))
      .setAttribute("color", new Float32BufferAttribute(colours, NUMBERS_PER_VERTEX));
  }
}

/** Returns a curve whose middle is `height` above the straight line. */
export function parabola(from: Vec3, to: Vec3, height: number): Vec3[] {
  return fractions(PARABOLA_SEGMENTS).map((fraction) => {
    const rise = 4 * height * fraction * (1 - fraction);
    return raised(lerp(from, to, fraction), rise);
  });
}

/** Returns the corners of a horizontal regular polygon, with the first repeated at the end. */
function closedPolygon(centre: Vec3, radius: number, sides: number): Vec3[] {
  return fractions(sides).map((fraction) => alongYaw(centre, FULL_TURN_DEGREES * fraction, radius));
}
