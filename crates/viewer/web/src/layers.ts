/** What the bots know of the level, in layers that the user switches on and off. */
import { Group, LineSegments, Mesh } from "three";
import { byId, colouredSpan, createCheckbox, createElement } from "./dom";
import { toVector } from "./geometry";
import type { Entity, Layout } from "./protocol";
import {
  areaLayer,
  chokepointLayer,
  coverLayer,
  entityLayer,
  type Layer,
  linkColour,
  linkLayer,
  markerLayer,
  unreachablePickupLayer,
  waypointLayer,
} from "./scene/layer-geometry";
import type { Viewport } from "./scene/viewport";

const AREAS = "Areas";
const LINKS = "Links";
const UNREACHABLE_PICKUPS = "Unreachable pickups";
const WAYPOINTS = "Waypoints";
const MARKER_LAYERS = [
  { name: "Spawn points", kind: "spawn", colour: "#ffffff" },
  { name: "Generators", kind: "generator", colour: "#ff9ef5" },
  { name: "Action points", kind: "action point", colour: "#7dffea" },
];
/** There are too many links of these kinds to show them unasked. */
const COMMON_LINK_KINDS = ["step", "swim", "drop", "crouch"];

export class Layers extends Group {
  /** The state of each checkbox, by layer name or link kind, is kept from one level to the next. */
  private readonly switches = new Map([
    [UNREACHABLE_PICKUPS, true],
    ["Generators", true],
    ["Action points", true],
  ]);
  private areas?: Layer;
  private linksByKind = new Map<string, Layer>();
  /** These layers show places, and their checkboxes say how many. */
  private placesByName = new Map<string, Layer>();

  load(layout: Layout, entities: Entity[]): void {
    this.traverse((part) => {
      if (part instanceof Mesh || part instanceof LineSegments) (part as Mesh).geometry.dispose();
    });
    this.areas = areaLayer(layout);
    const linkKinds = [...new Set(layout.links.map(([kind]) => kind))].sort();
    this.linksByKind = new Map(linkKinds.map((kind) => [kind, linkLayer(layout, kind)]));
    this.placesByName = new Map([
      [UNREACHABLE_PICKUPS, unreachablePickupLayer(layout)],
      [WAYPOINTS, waypointLayer(layout)],
      ["Entities", entityLayer(entities)],
    ]);
    if (layout.cover) {
      this.placesByName.set("Cover", coverLayer(layout));
      this.placesByName.set("Chokepoints", chokepointLayer(layout));
    }
    for (const { name, kind, colour } of MARKER_LAYERS) {
      this.placesByName.set(name, markerLayer(layout, kind, colour));
    }

    const layers = [this.areas, ...this.linksByKind.values(), ...this.placesByName.values()];
    for (const layer of layers) layer.lines.flush();
    this.clear();
    this.add(...layers);
    this.buildPanel();
  }

  update(viewport: Viewport, isPlaying: boolean, isEditing: boolean): void {
    this.visible = !isPlaying;
    if (isPlaying) return;
    if (this.areas) this.areas.visible = this.isOn(AREAS);
    for (const [kind, layer] of this.linksByKind) {
      layer.visible = this.isOn(LINKS) && this.isOn(kind);
    }
    for (const [name, layer] of this.placesByName) {
      const isDrawnByEditor = isEditing && name === WAYPOINTS;
      layer.visible = this.isOn(name) && !isDrawnByEditor;
      if (!layer.visible) continue;
      for (const { position, text, colour } of layer.labels) {
        viewport.addLabel(toVector(position), text, colour);
      }
    }
  }

  private buildPanel(): void {
    const kindList = createElement("div", { className: "kinds", hidden: !this.isOn(LINKS) });
    for (const kind of this.linksByKind.keys()) {
      if (!this.switches.has(kind)) this.switches.set(kind, !COMMON_LINK_KINDS.includes(kind));
      const label = colouredSpan(kind.replace("_", " "), linkColour(kind));
      kindList.append(this.checkbox(kind, label));
    }
    const linksCheckbox = this.checkbox(LINKS, LINKS);
    linksCheckbox.addEventListener("change", () => {
      kindList.hidden = !this.isOn(LINKS);
    });
    const placeCheckboxes = [...this.placesByName].map(([name, layer]) =>
      this.checkbox(name, `${name} (${layer.placeCount})`),
    );
    byId("layers").replaceChildren(
      this.checkbox(AREAS, AREAS),
      linksCheckbox,
      kindList,
      ...placeCheckboxes,
    );
  }

  private checkbox(name: string, label: Node | string): HTMLElement {
    return createCheckbox(label, this.isOn(name), (isOn) => this.switches.set(name, isOn));
  }

  private isOn(name: string): boolean {
    return this.switches.get(name) ?? false;
  }
}
