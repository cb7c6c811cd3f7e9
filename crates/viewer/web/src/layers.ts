import { Group, Mesh, MeshBasicMaterial } from "three";
import { checkbox, find, make, tinted } from "./dom";
import { distance, raised, vector } from "./geometry";
import type { Layout, Place } from "./protocol";
import { triangulate } from "./scene/level";
import type { Stage } from "./scene/stage";
import { bow, Strokes } from "./scene/strokes";

const LINK_COLOURS: Record<string, string | undefined> = {
  jump: "#ffe14d",
  drop: "#f0a030",
  jump_pad: "#66ff66",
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
const AREA_COLOURS = { floor: "#4dffb0", water: "#58a6ff", harmful: "#ff4040" };
const MARKERS = [
  ["Spawn points", "spawn", "#ffffff"],
  ["Generators", "generator", "#ff9ef5"],
  ["Action points", "action point", "#7dffea"],
] as const;
/** These are too many to be worth seeing unasked. */
const HUMDRUM = ["step", "swim", "drop", "crouch"];

class Layer extends Group {
  readonly strokes: Strokes;
  readonly labels: [Place, string, string][] = [];

  constructor(linewidth = 2, hiddenOpacity = 0.2) {
    super();
    this.add((this.strokes = new Strokes(linewidth, hiddenOpacity)));
  }
}

/** What the bots know of the level, in layers that can be switched on. */
export class Layers extends Group {
  private readonly wanted = new Map([
    ["Unreachable pickups", true],
    ["Generators", true],
    ["Action points", true],
  ]);
  private byName = new Map<string, Layer>();

  load(layout: Layout): void {
    this.traverse((part) => {
      if (part instanceof Mesh) (part as Mesh).geometry.dispose();
    });
    const kinds = [...new Set(layout.links.map(([kind]) => kind))].sort();
    const others = new Map([
      ["Unreachable pickups", unreachable(layout)],
      ["Waypoints", waypoints(layout)],
      ...MARKERS.map(([name, kind, colour]) => [name, markers(layout, kind, colour)] as const),
    ]);
    this.byName = new Map([
      ["Areas", areas(layout)],
      ...kinds.map((kind) => [kind, links(layout, kind)] as const),
      ...others,
    ]);
    for (const layer of this.byName.values()) layer.strokes.show();
    this.clear().add(...this.byName.values());

    const toggle = (name: string, label: Node | string = name): HTMLElement =>
      checkbox(label, this.isWanted(name), (isOn) => this.wanted.set(name, isOn));
    const byKind = make("div", { className: "kinds", hidden: !this.isWanted("Links") });
    for (const kind of kinds) {
      if (!this.wanted.has(kind)) this.wanted.set(kind, !HUMDRUM.includes(kind));
      byKind.append(toggle(kind, tinted(make("span", {}, kind.replace("_", " ")), LINK_COLOURS[kind] ?? "#ddd")));
    }
    const all = toggle("Links");
    all.addEventListener("change", () => (byKind.hidden = !this.isWanted("Links")));
    const counted = [...others].map(([name, { labels }]) => toggle(name, `${name} (${labels.length})`));
    find("layers").replaceChildren(toggle("Areas"), all, byKind, ...counted);
  }

  /** The editor draws the waypoints itself. */
  update(stage: Stage, isPlaying: boolean, isEditing: boolean): void {
    for (const [name, layer] of this.byName) {
      const isLink = name === name.toLowerCase();
      layer.visible =
        !isPlaying && this.isWanted(name) && (isLink ? this.isWanted("Links") : name !== "Waypoints" || !isEditing);
      if (layer.visible) for (const [at, text, colour] of layer.labels) if (text) stage.label(vector(at), text, colour);
    }
  }

  private isWanted(name: string): boolean {
    return this.wanted.get(name) ?? false;
  }
}

function areas(layout: Layout): Layer {
  const layer = new Layer(1, 0);
  for (const [kind, color] of Object.entries(AREA_COLOURS)) {
    const rectangles = layout.areas
      .filter((area) => area[0] === kind)
      .map(([, [left, near], [right, far, top]]): Place[] => {
        const z = top + layout.body.feet + 2;
        return [
          [left, near, z],
          [right, near, z],
          [right, far, z],
          [left, far, z],
          [left, near, z],
        ];
      });
    for (const corners of rectangles) layer.strokes.path(corners, color);
    const material = new MeshBasicMaterial({ color, opacity: 0.18, transparent: true, depthWrite: false });
    layer.add(new Mesh(triangulate(rectangles.map((corners) => corners.slice(1).flat())), material));
  }
  return layer;
}

function links(layout: Layout, kind: string): Layer {
  const layer = new Layer(1.5, 0.12);
  const rise = ["jump", "jump_pad", "teleporter"].includes(kind) ? 0.2 : 0;
  for (const [, start, end] of layout.links.filter((link) => link[0] === kind)) {
    layer.strokes.arrow(
      rise > 0 ? bow(start, end, rise * distance(start, end)) : [start, end],
      LINK_COLOURS[kind] ?? "#ddd",
    );
  }
  return layer;
}

function unreachable(layout: Layout): Layer {
  const layer = new Layer(2, 0.6);
  for (const { name, at, problem } of layout.pickups) {
    if (problem === null) continue;
    layer.strokes.diamond(at, 22, "#ff4040");
    layer.labels.push([
      raised(at, 22),
      layer.labels.length < 6 ? `${name}: ${problem.split(":")[0] ?? ""}` : "",
      "#ff8080",
    ]);
  }
  return layer;
}

function waypoints(layout: Layout): Layer {
  const layer = new Layer();
  for (const { name, at, next } of layout.waypoints) {
    layer.strokes.diamond(at, 7, "#7fd4ff");
    for (const to of next) layer.strokes.arrow([at, to], "#7fd4ff");
    layer.labels.push([at, layout.waypoints.length <= 100 ? name : "", "#bfe9ff"]);
  }
  return layer;
}

function markers(layout: Layout, kind: string, colour: string): Layer {
  const layer = new Layer();
  for (const { name, at, next } of layout.markers.filter((marker) => marker.kind === kind)) {
    layer.strokes.ring(raised(at, layout.body.feet + 2), 24, colour);
    if (next) layer.strokes.arrow([at, next], colour);
    layer.labels.push([at, name, colour]);
  }
  return layer;
}
