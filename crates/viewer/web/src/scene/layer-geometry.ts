/** Builds the lines and labels of each layer from the `layout` and `scenery` messages. */
import { Group, Mesh, MeshBasicMaterial } from "three";
import { distance, raised } from "../geometry";
import type { Entity, Layout, Vec3 } from "../protocol";
import { triangulate } from "./level";
import { LineBatch, type LineStyle, parabola } from "./line-batch";

/** Lines on a floor are lifted by this, so that the floor does not hide them. */
const HEIGHT_ABOVE_FLOOR = 2;
const PLACE_LINES: LineStyle = { width: 2, hiddenOpacity: 0.2 };

interface LayerLabel {
  position: Vec3;
  text: string;
  colour: string;
}

export class Layer extends Group {
  readonly lines: LineBatch;
  readonly labels: LayerLabel[] = [];
  placeCount = 0;

  constructor(style: LineStyle) {
    super();
    this.lines = new LineBatch(style);
    this.add(this.lines);
  }

  addLabel(position: Vec3, text: string, colour: string): void {
    if (text) this.labels.push({ position, text, colour });
  }
}

const AREA_COLOURS = { floor: "#4dffb0", water: "#58a6ff", harmful: "#ff4040" };
const AREA_OPACITY = 0.18;

export function areaLayer(layout: Layout): Layer {
  const layer = new Layer({ width: 1, hiddenOpacity: 0 });
  for (const [kind, colour] of Object.entries(AREA_COLOURS)) {
    const polygons: number[][] = [];
    for (const [areaKind, min, max] of layout.areas) {
      if (areaKind !== kind) continue;
      const outline = closedRectangle(min, max, max[2] + layout.body.feet + HEIGHT_ABOVE_FLOOR);
      layer.lines.path(outline, colour);
      polygons.push(outline.slice(1).flat());
    }
    const material = new MeshBasicMaterial({
      color: colour,
      opacity: AREA_OPACITY,
      transparent: true,
      depthWrite: false,
    });
    layer.add(new Mesh(triangulate(polygons), material));
  }
  return layer;
}

function closedRectangle([minX, minY]: Vec3, [maxX, maxY]: Vec3, z: number): Vec3[] {
  return [
    [minX, minY, z],
    [maxX, minY, z],
    [maxX, maxY, z],
    [minX, maxY, z],
    [minX, minY, z],
  ];
}

const LINK_COLOURS: Record<string, string | undefined> = {
  jump: "#ffe14d",
  drop: "#f0a030",
  jump_pad: "#66ff66",
  strafe_jump: "#ffffff",
  rocket_jump: "#ff3030",
  vault: "#c0ff80",
  zip_line: "#80c0ff",
  teleporter: "#d080ff",
  lift: "#ff80c0",
  platform: "#c0c0ff",
  door: "#d0a070",
  button: "#ff6040",
  ladder: "#00ffff",
  swim: "#7fd4ff",
  water_jump: "#30e0c0",
  timed: "#ff00ff",
};
const OTHER_LINK_COLOUR = "#ddd";
const CURVED_LINK_KINDS = ["jump", "jump_pad", "teleporter", "strafe_jump", "rocket_jump"];
const CURVE_HEIGHT_PER_LENGTH = 0.2;

export function linkColour(kind: string): string {
  return LINK_COLOURS[kind] ?? OTHER_LINK_COLOUR;
}

export function linkLayer(layout: Layout, kind: string): Layer {
  const layer = new Layer({ width: 1, hiddenOpacity: 0 });
  const isCurved = CURVED_LINK_KINDS.includes(kind);
  for (const [linkKind, start, end] of layout.links) {
    if (linkKind !== kind) continue;
    const path = isCurved
      ? parabola(start, end, CURVE_HEIGHT_PER_LENGTH * distance(start, end))
      : [start, end];
    layer.lines.arrow(path, linkColour(kind));
  }
  return layer;
}

const UNREACHABLE_SIZE = 22;
const UNREACHABLE_COLOUR = "#ff4040";
const UNREACHABLE_LABEL_COLOUR = "#ff8080";

export function unreachablePickupLayer(layout: Layout): Layer {
  const layer = new Layer({ width: 2, hiddenOpacity: 0.6 });
  for (const { name, at: position, problem } of layout.pickups) {
    if (problem === null) continue;
    layer.placeCount += 1;
    layer.lines.diamond(position, UNREACHABLE_SIZE, UNREACHABLE_COLOUR);
    const summary = problem.split(":")[0] ?? "";
    layer.addLabel(
      raised(position, UNREACHABLE_SIZE),
      `${name}: ${summary}`,
      UNREACHABLE_LABEL_COLOUR,
    );
  }
  return layer;
}

const WAYPOINT_SIZE = 7;
const WAYPOINT_COLOUR = "#7fd4ff";
const WAYPOINT_LABEL_COLOUR = "#bfe9ff";
/** In a level with more waypoints than this, none is labelled. */
const MAX_LABELLED_WAYPOINTS = 100;

export function waypointLayer(layout: Layout): Layer {
  const layer = new Layer(PLACE_LINES);
  layer.placeCount = layout.waypoints.length;
  const hasLabels = layer.placeCount <= MAX_LABELLED_WAYPOINTS;
  for (const { name, at: position, next } of layout.waypoints) {
    layer.lines.diamond(position, WAYPOINT_SIZE, WAYPOINT_COLOUR);
    for (const target of next) layer.lines.arrow([position, target], WAYPOINT_COLOUR);
    if (hasLabels) layer.addLabel(position, name, WAYPOINT_LABEL_COLOUR);
  }
  return layer;
}

const MARKER_RADIUS = 24;

export function markerLayer(layout: Layout, kind: string, colour: string): Layer {
  const layer = new Layer(PLACE_LINES);
  const markers = layout.markers.filter((marker) => marker.kind === kind);
  layer.placeCount = markers.length;
  for (const { name, at: position, next } of markers) {
    layer.lines.ring(
      raised(position, layout.body.feet + HEIGHT_ABOVE_FLOOR),
      MARKER_RADIUS,
      colour,
    );
    if (next) layer.lines.arrow([position, next], colour);
    layer.addLabel(position, name, colour);
  }
  return layer;
}

const ENTITY_SIZE = 8;
const ENTITY_COLOUR = "#a8b4c8";

export function entityLayer(entities: Entity[]): Layer {
  const layer = new Layer({ width: 1, hiddenOpacity: 0.3 });
  layer.placeCount = entities.length;
  for (const { name, at: position } of entities) {
    layer.lines.diamond(position, ENTITY_SIZE, ENTITY_COLOUR);
    layer.addLabel(position, name, ENTITY_COLOUR);
  }
  return layer;
}

const COVER_COLOURS = { low: "#7dffb0", high: "#4dc3ff" };
const PEEK_COLOUR = "#ffe14d";
const CHOKEPOINT_COLOUR = "#ff9a3d";
const COVER_SPOT_RADIUS = 6;

/** Each place is a ring with a line towards its cover, and another to where a player fires from. */
export function coverLayer(layout: Layout): Layer {
  const layer = new Layer(PLACE_LINES);
  const onFloor = (origin: Vec3): Vec3 => raised(origin, layout.body.feet + HEIGHT_ABOVE_FLOOR);
  for (const [height, place, towards, peek] of layout.cover?.spots ?? []) {
    layer.placeCount += 1;
    layer.lines.ring(onFloor(place), COVER_SPOT_RADIUS, COVER_COLOURS[height]);
    layer.lines.path([place, towards].map(onFloor), COVER_COLOURS[height]);
    if (distance(place, peek) > 0) layer.lines.path([place, peek].map(onFloor), PEEK_COLOUR);
  }
  return layer;
}

export function chokepointLayer(layout: Layout): Layer {
  const layer = new Layer({ width: 5, hiddenOpacity: 0.3 });
  for (const ends of layout.cover?.chokepoints ?? []) {
    layer.placeCount += 1;
    layer.lines.path(ends, CHOKEPOINT_COLOUR);
  }
  return layer;
}
