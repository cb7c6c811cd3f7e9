import { Plane, Vector2, Vector3 } from "three";
import type { Connection } from "../connection";
import { find, make, notify, press, tinted } from "../dom";
import { direction, raised, rounded, vector, yawBetween } from "../geometry";
import type { Keyboard } from "../keyboard";
import type { Match } from "../match";
import type { Finding, Messages, Place, Plan, Waypoint } from "../protocol";
import type { Pointer, Tool } from "../scene/pointer";
import type { Rig } from "../scene/rig";
import type { Stage } from "../scene/stage";
import { History } from "./history";
import { live, named, remove, tidy } from "./plan";
import { Properties } from "./properties";
import { LEGEND, SEVERITY_COLOURS, Sketch } from "./sketch";
import { type EditingTool, JUMP, reviewJump, SELECT, TOOLS } from "./tools";
import { Trial } from "./trial";

/** Above the floor, for a new point. */
const HEIGHT = 32;
const MOST_FINDINGS = 200;

/** The waypoint editor: its panel, and the mouse and keys while it is open. */
export class Editor implements Tool {
  isActive = false;
  readonly sketch: Sketch;
  private readonly history: History;
  private readonly trial: Trial;
  private tool = SELECT;
  /** An index, because undoing replaces the points. */
  private selection = -1;
  private findings: Finding[] = [];
  private files: Messages["files"] = { files: [], saved: true, items: [] };

  constructor(
    private readonly connection: Connection,
    private readonly match: Match,
    private readonly view: { stage: Stage; rig: Rig; pointer: Pointer },
    keyboard: Keyboard,
  ) {
    this.trial = new Trial(connection);
    this.sketch = new Sketch(view.stage).add(this.trial);
    find("legend").append(...Object.entries(LEGEND).map(([name, colour]) => tinted(make("span", {}, name), colour)));
    this.history = new History(connection, () => this.refresh());
    connection.on("lint", ({ findings }) => this.showFindings(findings));
    connection.on("files", (files) => this.showFiles(files));
    connection.on("dropped", ({ player }) => (match.chosen = player));

    const save = (): void => connection.send({ do: "save", file: find("file", HTMLSelectElement).selectedIndex });
    const [undo, redo, drop] = [
      (): void => this.history.go(-1),
      (): void => this.history.go(1),
      (): void => this.dropBot(),
    ];
    for (const [id, action] of Object.entries({ save, undo, redo, drop })) find(id).onclick = action;
    find("generate").onclick = () => connection.send({ do: "generate" });
    find("layout").onchange = () => {
      this.history.plan = { layout: find("layout", HTMLSelectElement).value as Plan["layout"], points: [] };
      this.history.commit();
    };
    find("tools").append(
      ...TOOLS.map((tool) => make("button", { title: `Key ${tool.key}`, onclick: () => this.take(tool) }, tool.name)),
    );
    const erase = (): void => {
      if (this.selected) remove(this.history.plan, this.selected);
      this.commit(undefined);
    };
    const letGo = (): void => {
      if (this.selected) this.select(undefined);
      else match.chosen = undefined;
    };
    const toolKeys = Object.fromEntries(TOOLS.map((tool) => [`Key${tool.key}`, () => this.take(tool)]));
    const history = { "Ctrl+KeyZ": undo, "Ctrl+Shift+KeyZ": redo, "Ctrl+KeyY": redo, "Ctrl+KeyS": save };
    keyboard.bind(
      { ...toolKeys, ...history, KeyT: drop, Delete: erase, Backspace: erase, Escape: letGo },
      () => this.isActive,
    );
    addEventListener("beforeunload", (event) => {
      if (!this.files.saved) event.preventDefault();
    });
  }

  setActive(isActive: boolean): void {
    if (this.isActive && !isActive) this.connection.send({ do: "restore" });
    [this.isActive, find("editor").hidden] = [isActive, !isActive];
    press(find("edit"), isActive);
    this.refresh();
  }

  update(): void {
    this.sketch.visible = this.isActive;
    if (!this.isActive) return;
    const aim =
      this.tool === SELECT || !this.view.stage.canvas.matches(":hover")
        ? undefined
        : (this.hovered?.origin ?? this.place);
    this.sketch.hint(this.selected, aim, this.tool === JUMP ? this.match.layout?.body : undefined);
    this.sketch.label(this.history.plan, this.findings);
  }

  click(): void {
    const {
      selected,
      hovered: point,
      place,
      history: { plan },
      match: { layout },
    } = this;
    if (!layout) return;
    const [before, targets] = [JSON.stringify(plan), selected?.targets ?? []];
    const next = this.tool.click({ plan, body: layout.body, selected, point, place });
    if (JSON.stringify(plan) === before) {
      this.select(next);
      return;
    }
    if (this.tool === JUMP && selected) {
      this.tool = SELECT;
      tidy(plan);
      notify(...reviewJump(plan, layout.body, selected, targets));
    }
    this.commit(next);
  }

  grab(): ReturnType<NonNullable<Tool["grab"]>> {
    const {
      hovered: point,
      view: { pointer, rig, stage },
    } = this;
    if (!point || this.tool !== SELECT) return undefined;
    const drag = ({ shiftKey }: PointerEvent): void => {
      const upright = new Plane().setFromNormalAndCoplanarPoint(direction(rig.yaw), vector(point.origin));
      const height = shiftKey ? stage.ray(pointer.pixel).ray.intersectPlane(upright, new Vector3())?.z : undefined;
      point.origin =
        height === undefined ? (this.place ?? point.origin) : [point.origin[0], point.origin[1], Math.round(height)];
      this.select(point);
    };
    return { drag, release: () => this.commit(point) };
  }

  private get selected(): Waypoint | undefined {
    const point = this.history.plan.points[this.selection];
    return point && live(this.history.plan).includes(point) ? point : undefined;
  }

  private get hovered(): Waypoint | undefined {
    return this.view.stage.pick(this.view.pointer.pixel, live(this.history.plan), (point) => point.origin);
  }

  /** Of a point over the floor under the pointer. */
  private get place(): Place | undefined {
    const { floor } = this.view.pointer;
    return floor && raised(rounded(floor), HEIGHT);
  }

  private take(tool: EditingTool): void {
    this.tool = tool;
    this.select(tool === JUMP ? undefined : this.selected);
  }

  private select(point: Waypoint | undefined): void {
    this.selection = point ? this.history.plan.points.indexOf(point) : -1;
    this.refresh();
  }

  private commit(point: Waypoint | undefined): void {
    this.selection = point ? this.history.plan.points.indexOf(point) : -1;
    this.history.commit();
  }

  private dropBot(): void {
    const {
      selected,
      view: { pointer, rig },
    } = this;
    const ahead = pointer.floorAt(new Vector2(innerWidth / 2, innerHeight / 2)) ?? rig.pivot;
    const next = named(this.history.plan, selected?.targets[0]);
    const yaw = selected && next ? yawBetween(selected.origin, next.origin) : rig.yaw;
    const at = selected?.origin ?? raised(rounded(ahead), HEIGHT);
    this.trial.goal = selected?.targets.length === 1 ? next : undefined;
    this.connection.send({ do: "drop", at, yaw, alone: find("alone", HTMLInputElement).checked });
  }

  private refresh(): void {
    const { history, selected } = this;
    if (!this.isActive) return;
    [...find("tools").children].forEach((button, at) => press(button, TOOLS[at] === this.tool));
    find("tool-help").textContent = this.tool.help[selected ? 1 : 0];
    find("undo", HTMLButtonElement).disabled = !history.canGo(-1);
    find("redo", HTMLButtonElement).disabled = !history.canGo(1);
    find("fresh-start").hidden = live(history.plan).length > 0;
    find("layout", HTMLSelectElement).value = history.plan.layout;
    // A field's change comes while it loses the focus, which is no time to replace it.
    const commit = (): void => queueMicrotask(() => this.commit(selected));
    find("properties").replaceChildren(
      ...(selected ? new Properties(history.plan, selected, commit).build(this.files.items) : []),
    );
    this.redraw();
  }

  private redraw(): void {
    if (this.match.layout) this.sketch.redraw(this.history.plan, this.findings, this.match.layout.body);
  }

  private showFiles(files: Messages["files"]): void {
    if (files.files.join() !== this.files.files.join())
      find("file").replaceChildren(...files.files.map((name) => make("option", {}, name)));
    find("editor-state").textContent = files.saved ? "nothing to save" : "not saved";
    this.files = files;
  }

  private showFindings(findings: Finding[]): void {
    this.findings = findings;
    find("lint-count").textContent = findings.length === 0 ? "nothing found" : `${findings.length} found`;
    const rows = findings.slice(0, MOST_FINDINGS).map(({ kind, severity, name, at, message, remedy }) => {
      const onclick = (): void => {
        this.view.rig.lookAt(at);
        this.select(named(this.history.plan, name));
      };
      const heading = tinted(make("b", {}, kind), SEVERITY_COLOURS[severity]);
      return make("li", { onclick }, heading, ` ${name}: ${message} `, make("small", {}, remedy));
    });
    find("findings").replaceChildren(...rows);
    this.redraw();
  }
}
