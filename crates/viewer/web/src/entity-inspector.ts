/** The list of the map's entities, and the panel with the chosen one's keys, connections and inputs. */
import type { Vector2 } from "three";
import { SEVERITY_COLOURS } from "./colours";
import type { Connection } from "./connection";
import { byId, createElement, notify, rowButton, withColour } from "./dom";
import { distance, toVector } from "./geometry";
import type { Match } from "./match";
import type { Entity, Messages, Pickup, Vec3 } from "./protocol";
import { LineBatch } from "./scene/line-batch";
import type { Viewport } from "./scene/viewport";
import { SearchableList } from "./searchable-list";

const COLOUR = "#7dffea";
const MARKER_SIZE = 20;

export class EntityInspector extends LineBatch {
  private readonly panel = byId("entity");
  private readonly list = new SearchableList<Entity>("entities", {
    text: (entity) => `${entity.name} ${entity.class} ${entity.keys.flat().join(" ")}`,
    content: (entity) => [createElement("b", {}, entity.name), ` ${entity.class}`],
    choose: (entity) => this.goTo(entity),
  });
  private entities: Entity[] = [];
  private inputsByClass: Messages["inputs"]["by_class"] = {};
  private selected?: Entity;

  constructor(
    private readonly connection: Connection,
    private readonly match: Match,
    private readonly viewport: Viewport,
    private readonly flyTo: (place: Vec3) => void,
  ) {
    super({ width: 2.5, hiddenOpacity: 0.5 });
    connection.on("scenery", ({ entities = [] }) => {
      this.entities = entities;
      const namedFirst = entities.toSorted(
        (first, second) => Number(!first.name) - Number(!second.name),
      );
      this.list.show(namedFirst);
      this.select(undefined);
    });
    connection.on("inputs", ({ by_class }) => {
      this.inputsByClass = by_class;
    });
  }

  /** Selects the entity that is drawn at a pixel, or else none. */
  selectAt(pixel: Vector2): void {
    // A pickup has dropped to the floor, so it may be drawn away from where it was placed.
    const pickup = this.viewport.pick(pixel, this.match.layout?.pickups ?? [], ({ at }) => at);
    const entity = this.viewport.pick(pixel, this.entities, ({ at }) => at);
    this.select((pickup && this.entityOf(pickup)) ?? entity);
  }

  select(entity: Entity | undefined): void {
    this.selected = entity;
    this.panel.hidden = !entity;
    if (entity) {
      this.fillPanel(entity);
      this.diamond(entity.at, MARKER_SIZE, COLOUR);
      for (const target of this.targetsOf(entity)) this.arrow([entity.at, target.at], COLOUR);
    }
    this.flush();
  }

  update(): void {
    const { selected } = this;
    if (!selected) return;
    this.viewport.addLabel(toVector(selected.at), selected.name || selected.class, COLOUR);
  }

  private goTo(entity: Entity): void {
    this.flyTo(entity.at);
    this.select(entity);
  }

  private entityOf(pickup: Pickup): Entity | undefined {
    const ofClass = this.entities.filter((entity) => entity.class === pickup.name);
    ofClass.sort((first, second) => distance(first.at, pickup.at) - distance(second.at, pickup.at));
    return ofClass[0];
  }

  private targetsOf(entity: Entity): Entity[] {
    const names = targetNames(entity);
    return this.entities.filter(({ name }) => name !== "" && names.includes(name));
  }

  private fillPanel(entity: Entity): void {
    const close = createElement("button", { title: "Esc", ariaLabel: "Close" }, "×");
    close.onclick = () => this.select(undefined);
    const pickups = this.match.layout?.pickups ?? [];
    const unreachable = pickups.filter(({ problem }) => problem !== null);
    const problem = unreachable.find((pickup) => this.entityOf(pickup) === entity)?.problem;
    const problemLine = createElement("p", {}, problem ? `Unreachable: ${problem}` : "");
    const keys = entity.keys.flatMap(([key, value]) => [
      createElement("dt", {}, key),
      createElement("dd", {}, value),
    ]);
    const outputs = entity.connections.map((link) =>
      createElement("li", {}, describeConnection(link)),
    );
    const sources = this.entities.filter(
      (other) => entity.name !== "" && targetNames(other).includes(entity.name),
    );
    this.panel.replaceChildren(
      close,
      createElement("h3", {}, entity.name, " ", createElement("small", {}, entity.class)),
      withColour(problemLine, SEVERITY_COLOURS.warning),
      createElement("dl", {}, ...keys),
      ...section("Connections", outputs),
      ...section(
        "Targets",
        this.targetsOf(entity).map((target) => this.entityRow(target)),
      ),
      ...section(
        "Targeted by",
        sources.map((source) => this.entityRow(source)),
      ),
      ...this.fireControls(entity),
    );
  }

  private entityRow(entity: Entity): HTMLElement {
    return rowButton(() => this.goTo(entity), `${entity.name} ${entity.class}`);
  }

  /** An input is sent by name, so an entity without one cannot be fired. */
  private fireControls({ name, class: className }: Entity): HTMLElement[] {
    const inputs = this.inputsByClass[className] ?? [];
    if (name === "" || inputs.length === 0) return [];
    const options = inputs.map((input) => createElement("option", {}, input));
    const menu = createElement("select", { ariaLabel: "Input" }, ...options);
    const value = createElement("input", {
      type: "text",
      placeholder: "value",
      ariaLabel: "Value",
    });
    const fire = createElement("button", {}, "Fire");
    fire.onclick = () => {
      const words = [name, menu.value, value.value].filter((word) => word !== "");
      if (words.some((word) => word.includes('"'))) {
        notify("The console cannot take a quotation mark.", true);
        return;
      }
      this.connection.send({ do: "console", text: `ent_fire "${words.join('" "')}"` });
      notify(`Sent ${menu.value} to ${name}.`);
    };
    return [createElement("h2", {}, "Send an input"), createElement("nav", {}, menu, value, fire)];
  }
}

/** Quake's entities name a target in a key, and Source's in their connections. */
function targetNames({ keys, connections }: Entity): string[] {
  const inKeys = keys.filter(([key]) => key === "target" || key === "killtarget");
  return [...inKeys.map(([, name]) => name), ...connections.map(({ target }) => target)];
}

function describeConnection(connection: Entity["connections"][number]): string {
  const { output, target, input, value, delay } = connection;
  const wait = delay > 0 ? ` after ${delay} s` : "";
  return `${output} → ${target}: ${input} ${value}${wait}`;
}

function section(title: string, rows: HTMLElement[]): HTMLElement[] {
  if (rows.length === 0) return [];
  return [createElement("h2", {}, title), createElement("ul", {}, ...rows)];
}
