import { Plane, Vector2, Vector3 } from "three";
import type { Connection } from "../connection";
import { find, make, notify, press, tinted } from "../dom";
import { direction, raised, rounded, vector, yawBetween } from "../geometry";
import type { Keyboard } from "../keyboard";
import type { Match } from "../match";
import type { EditorStatus, Finding, Place, Plan, Waypoint } from "../protocol";
import type { Level } from "../scene/level";
import type { Pointer, Tool } from "../scene/pointer";
import type { Rig } from "../scene/rig";
import type { Stage } from "../scene/stage";
import { Banners } from "./banners";
import { FilePanel } from "./file-panel";
import { live, named, remove, tidy, USUAL_HEIGHT } from "./plan";
import { fieldsOf } from "./point-fields";
import { PointForm } from "./point-form";
import { Selection } from "./selection";
import { SharedPlan } from "./shared-plan";
import { LEGEND, SEVERITY_COLOURS, Sketch } from "./sketch";
import { StoreyDrag } from "./storey-drag";
import { type EditingTool, JUMP, reviewJump, SELECT, TOOLS } from "./tools";
import { Trial } from "./trial";

const MOST_FINDINGS = 200;
const DRAG_INTERRUPTED = "The point was not moved, because the waypoints changed while you dragged it.";

/** The waypoint editor: its panel, and the mouse and keys while it is open. */
export class Editor implements Tool {
  isActive = false;
  readonly sketch: Sketch;
  private readonly shared: SharedPlan;
  private readonly files: FilePanel;
  private readonly banners: Banners;
  private readonly trial: Trial;
  private readonly form = new PointForm(() => this.commit(this.selected));
  private readonly selection = new Selection();
  private tool = SELECT;
  private findings: Finding[] = [];
  private status?: EditorStatus;

  constructor(
    private readonly connection: Connection,
    private readonly match: Match,
    private readonly view: { stage: Stage; level: Level; rig: Rig; pointer: Pointer },
    keyboard: Keyboard,
  ) {
    this.trial = new Trial(connection);
    this.sketch = new Sketch(view.stage).add(this.trial);
    this.shared = new SharedPlan(connection, () => this.refresh());
    this.files = new FilePanel(connection, this.shared);
    this.banners = new Banners(connection, this.shared);
    connection.on("lint", ({ findings }) => this.showFindings(findings));
    connection.on("dropped", ({ player }) => (match.chosen = player));
    connection.on("editor", (status) => {
      this.status = status;
      this.refresh();
    });
    this.setUpPanel();
    this.bindKeys(keyboard);
  }

  setActive(isActive: boolean): void {
    if (this.isActive && !isActive) this.connection.send({ do: "restore" });
    this.isActive = isActive;
    find("editor").hidden = !isActive;
    press(find("edit"), isActive);
    this.refresh();
  }

  update(): void {
    this.sketch.visible = this.isActive;
    if (!this.isActive) return;
    const isAiming = this.tool !== SELECT && this.view.stage.canvas.matches(":hover");
    const aim = isAiming ? (this.hovered?.origin ?? this.place) : undefined;
    this.sketch.hint(this.selected, aim, this.tool === JUMP ? this.match.layout?.body : undefined);
    this.sketch.label(this.shared.plan, this.findings);
  }

  click(): void {
    const { selected, hovered: point, place } = this;
    const { plan } = this.shared;
    const { layout } = this.match;
    if (!layout) return;
    if (this.tool !== SELECT && !this.shared.requireOnline()) return;
    const planBefore = JSON.stringify(plan);
    const targetsBefore = selected?.targets ?? [];
    const next = this.tool.click({ plan, body: layout.body, selected, point, place });
    if (JSON.stringify(plan) === planBefore) {
      this.select(next);
      return;
    }
    if (this.tool === JUMP && selected) {
      this.tool = SELECT;
      tidy(plan);
      notify(...reviewJump(plan, layout.body, selected, targetsBefore));
    }
    this.commit(next);
  }

  grab(): ReturnType<NonNullable<Tool["grab"]>> {
    const point = this.hovered;
    if (!point || this.tool !== SELECT || !this.shared.isOnline) return undefined;
    const { level, pointer, rig, stage } = this.view;
    const isInterrupted = (): boolean => !this.shared.plan.points.includes(point);
    let storeyDrag: StoreyDrag | undefined;

    const drag = ({ shiftKey }: PointerEvent): void => {
      if (isInterrupted()) return;
      const { ray } = stage.ray(pointer.pixel);
      if (shiftKey) {
        const upright = new Plane().setFromNormalAndCoplanarPoint(direction(rig.yaw), vector(point.origin));
        const [x, y, z] = point.origin;
        const height = ray.intersectPlane(upright, new Vector3())?.z ?? z;
        point.origin = [x, y, Math.round(height)];
        storeyDrag = undefined;
      } else {
        storeyDrag ??= new StoreyDrag(level.floors, point.origin);
        point.origin = storeyDrag.follow(ray);
      }
      this.select(point);
    };
    const release = (): void => {
      if (isInterrupted()) notify(DRAG_INTERRUPTED, true);
      else this.commit(point);
    };
    return { drag, release };
  }

  private get selected(): Waypoint | undefined {
    return this.selection.pointIn(this.shared.plan);
  }

  private get hovered(): Waypoint | undefined {
    return this.view.stage.pick(this.view.pointer.pixel, live(this.shared.plan), (point) => point.origin);
  }

  /** Where a new point would stand on the floor under the pointer. */
  private get place(): Place | undefined {
    const { floor } = this.view.pointer;
    return floor && raised(rounded(floor), USUAL_HEIGHT);
  }

  private setUpPanel(): void {
    find("legend").append(...Object.entries(LEGEND).map(([name, colour]) => tinted(make("span", {}, name), colour)));
    find("tools").append(
      ...TOOLS.map((tool) => make("button", { title: `Key ${tool.key}`, onclick: () => this.take(tool) }, tool.name)),
    );
    find("undo").onclick = () => this.shared.request({ kind: "undo" });
    find("redo").onclick = () => this.shared.request({ kind: "redo" });
    find("generate").onclick = () => this.shared.request({ kind: "generate" });
    find("drop").onclick = () => this.dropBot();
    find("delete-point").onclick = () => this.deleteSelected();
    find("layout").onchange = () => {
      const layout = find("layout", HTMLSelectElement).value as Plan["layout"];
      this.shared.plan = { layout, points: [] };
      this.shared.commit();
    };
    find("properties").onkeydown = (event) => {
      if (event.key !== "Escape" || !(event.target instanceof HTMLElement)) return;
      this.form.cancelTyping();
      event.target.blur();
      event.stopPropagation();
    };
  }

  private bindKeys(keyboard: Keyboard): void {
    const undo = (): void => this.shared.request({ kind: "undo" });
    const redo = (): void => this.shared.request({ kind: "redo" });
    const deleteSelected = (): void => this.deleteSelected();
    const deselect = (): void => {
      if (this.selected) this.select(undefined);
      else this.match.chosen = undefined;
    };
    const save = (): void => {
      const isAccepted = this.form.commitTyping();
      if (isAccepted) this.files.save();
    };
    const isTyping = (): boolean => this.form.isDirty || document.activeElement === find("console-line");
    const toolKeys = Object.fromEntries(TOOLS.map((tool) => [`Key${tool.key}`, () => this.take(tool)]));
    const pointKeys = { Delete: deleteSelected, Backspace: deleteSelected, Escape: deselect };
    keyboard.bind({ ...toolKeys, ...pointKeys, KeyT: () => this.dropBot(), "Ctrl+KeyS": save }, () => this.isActive);
    keyboard.bind(
      { "Ctrl+KeyZ": undo, "Ctrl+Shift+KeyZ": redo, "Ctrl+KeyY": redo },
      () => this.isActive && !isTyping(),
    );
  }

  private take(tool: EditingTool): void {
    this.tool = tool;
    this.select(tool === JUMP ? undefined : this.selected);
  }

  private select(point: Waypoint | undefined): void {
    this.selection.set(this.shared.plan, point);
    this.refresh();
  }

  private commit(point: Waypoint | undefined): void {
    this.selection.set(this.shared.plan, point);
    this.shared.commit();
  }

  private deleteSelected(): void {
    const { selected } = this;
    if (!selected || !this.shared.requireOnline()) return;
    remove(this.shared.plan, selected);
    this.commit(undefined);
  }

  private dropBot(): void {
    const { selected } = this;
    const { pointer, rig } = this.view;
    const ahead = pointer.floorAt(new Vector2(innerWidth / 2, innerHeight / 2)) ?? rig.pivot;
    const next = named(this.shared.plan, selected?.targets[0]);
    const yaw = selected && next ? yawBetween(selected.origin, next.origin) : rig.yaw;
    const at = selected?.origin ?? raised(rounded(ahead), USUAL_HEIGHT);
    this.trial.goal = selected?.targets.length === 1 ? next : undefined;
    this.connection.send({ do: "drop", at, yaw, alone: find("alone", HTMLInputElement).checked });
  }

  private refresh(): void {
    const { shared, selected, status } = this;
    this.banners.refresh();
    if (!this.isActive) return;
    find("editor-controls", HTMLFieldSetElement).disabled = !shared.isOnline;
    [...find("tools").children].forEach((button, at) => press(button, TOOLS[at] === this.tool));
    find("tool-help").textContent = this.tool.help[selected ? 1 : 0];
    find("undo", HTMLButtonElement).disabled = !status?.can_undo && !shared.hasPendingChanges;
    find("redo", HTMLButtonElement).disabled = !status?.can_redo;
    find("fresh-start").hidden = live(shared.plan).length > 0;
    find("layout", HTMLSelectElement).value = shared.plan.layout;
    this.form.show(selected ? fieldsOf(shared.plan, selected, status?.items ?? []) : []);
    this.redraw();
  }

  private redraw(): void {
    if (this.match.layout) this.sketch.redraw(this.shared.plan, this.findings, this.match.layout.body);
  }

  private showFindings(findings: Finding[]): void {
    this.findings = findings;
    find("lint-count").textContent = findings.length === 0 ? "nothing found" : `${findings.length} found`;
    const rows = findings.slice(0, MOST_FINDINGS).map(({ kind, severity, name, at, message, remedy }) => {
      const onclick = (): void => {
        this.view.rig.lookAt(at);
        this.select(named(this.shared.plan, name));
      };
      const heading = tinted(make("b", {}, kind), SEVERITY_COLOURS[severity]);
      return make("li", { onclick }, heading, ` ${name}: ${message} `, make("small", {}, remedy));
    });
    find("findings").replaceChildren(...rows);
    this.redraw();
  }
}
