/** The waypoint editor: its panel, and the mouse and keys while it is open. */
import { Plane, Vector2, Vector3 } from "three";
import type { Connection } from "../connection";
import { byId, colouredSpan, createElement, notify, rowButton, setPressed } from "../dom";
import { direction, raised, rounded, toVector, yawBetween } from "../geometry";
import type { Keyboard } from "../keyboard";
import type { Match } from "../match";
import type { EditorStatus, Finding, Vec3, Plan, Waypoint } from "../protocol";
import type { Level } from "../scene/level";
import type { DragHandler, Pointer, Tool } from "../scene/pointer";
import type { CameraController } from "../scene/camera-controller";
import type { Viewport } from "../scene/viewport";
import { Banners } from "./banners";
import { FilePanel } from "./file-panel";
import { describeFinding, findingsAt, gravestFirst, pointOf } from "./findings";
import {
  findPoint,
  livePoints,
  movePoint,
  removePoint,
  syncNavpointTargets,
  NEW_POINT_HEIGHT,
} from "./plan";
import { fieldsOf } from "./point-fields";
import { PointForm } from "./point-form";
import { Selection } from "./selection";
import { SharedPlan } from "./shared-plan";
import { WAYPOINT_COLOURS, WaypointOverlay } from "./waypoint-overlay";
import { StoreyDrag } from "./storey-drag";
import { type EditingTool, JUMP_TOOL, reviewJump, SELECT_TOOL, TOOLS } from "./tools";
import { TestBotTrail } from "./test-bot-trail";

const MAX_LISTED_FINDINGS = 200;
const DRAG_INTERRUPTED =
  "The point was not moved, because the waypoints changed while you dragged it.";

/** The parts of the 3D view that the editor works with. */
interface EditorView {
  viewport: Viewport;
  level: Level;
  cameraController: CameraController;
  pointer: Pointer;
  flyTo: (place: Vec3) => void;
}

export class Editor implements Tool {
  isActive = false;
  readonly overlay: WaypointOverlay;
  private readonly shared: SharedPlan;
  private readonly files: FilePanel;
  private readonly banners: Banners;
  private readonly testBotTrail: TestBotTrail;
  private readonly form = new PointForm(() => this.commit(this.selected));
  private readonly selection = new Selection();
  private tool = SELECT_TOOL;
  private findings: Finding[] = [];
  private selectedFindings: Finding[] = [];
  private status?: EditorStatus;

  constructor(
    private readonly connection: Connection,
    private readonly match: Match,
    private readonly view: EditorView,
    keyboard: Keyboard,
  ) {
    this.testBotTrail = new TestBotTrail(connection);
    this.overlay = new WaypointOverlay(view.viewport).add(this.testBotTrail);
    this.shared = new SharedPlan(connection, () => this.refresh());
    this.files = new FilePanel(connection, this.shared);
    this.banners = new Banners(connection, this.shared);
    connection.on("lint", ({ findings }) => this.showFindings(findings));
    connection.on("dropped", ({ player }) => {
      match.selectedId = player;
    });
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
    byId("editor").hidden = !isActive;
    setPressed(byId("edit"), isActive);
    this.refresh();
  }

  update(): void {
    this.overlay.visible = this.isActive;
    if (!this.isActive) return;
    const isAiming = this.tool !== SELECT_TOOL && this.view.viewport.canvas.matches(":hover");
    const cursor = isAiming ? (this.hovered?.origin ?? this.newPointPosition) : undefined;
    const jumper = this.tool === JUMP_TOOL ? this.match.layout?.body : undefined;
    this.overlay.drawPreview(this.selected, this.selectedFindings[0], cursor, jumper);
    this.overlay.addLabels(this.shared.plan, this.findings);
  }

  click(): void {
    const { selected, hovered: point, newPointPosition: position } = this;
    const { plan } = this.shared;
    const { layout } = this.match;
    if (!layout) return;
    if (this.tool !== SELECT_TOOL && !this.shared.requireOnline()) return;
    const planBefore = JSON.stringify(plan);
    const targetsBefore = selected?.targets ?? [];
    const next = this.tool.click({ plan, body: layout.body, selected, point, position });
    if (JSON.stringify(plan) === planBefore) {
      this.select(next);
      return;
    }
    // A click on the floor has added a point, which is the last.
    const landing = point ?? plan.points.at(-1);
    if (this.tool === JUMP_TOOL && selected && landing) {
      this.tool = SELECT_TOOL;
      syncNavpointTargets(plan);
      const review = reviewJump(plan, layout.body, selected, landing, targetsBefore);
      notify(review.text, review.isProblem);
    }
    this.commit(next);
  }

  grab(): DragHandler | undefined {
    const point = this.hovered;
    const body = this.match.layout?.body;
    if (!point || !body || this.tool !== SELECT_TOOL || !this.shared.isOnline) return undefined;
    const { level, pointer, cameraController, viewport } = this.view;
    const isInterrupted = (): boolean => !this.shared.plan.points.includes(point);
    let storeyDrag: StoreyDrag | undefined;

    const drag = ({ shiftKey }: PointerEvent): void => {
      if (isInterrupted()) return;
      const { ray } = viewport.rayThrough(pointer.pixel);
      if (shiftKey) {
        const upright = new Plane().setFromNormalAndCoplanarPoint(
          direction(cameraController.yaw),
          toVector(point.origin),
        );
        const [x, y, z] = point.origin;
        const height = ray.intersectPlane(upright, new Vector3())?.z ?? z;
        movePoint(this.shared.plan, point, [x, y, Math.round(height)], body);
        storeyDrag = undefined;
      } else {
        storeyDrag ??= new StoreyDrag(level.floors, point.origin);
        movePoint(this.shared.plan, point, storeyDrag.follow(ray), body);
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
    return this.view.viewport.pick(
      this.view.pointer.pixel,
      livePoints(this.shared.plan),
      (point) => point.origin,
    );
  }

  /** A new point on the floor under the pointer would be here. */
  private get newPointPosition(): Vec3 | undefined {
    const { floor } = this.view.pointer;
    return floor && raised(rounded(floor), NEW_POINT_HEIGHT);
  }

  private setUpPanel(): void {
    for (const [name, colour] of Object.entries(WAYPOINT_COLOURS)) {
      byId("legend").append(colouredSpan(name, colour));
    }
    for (const tool of TOOLS) {
      const button = createElement("button", { title: `Key ${tool.key}` }, tool.name);
      button.onclick = () => this.selectTool(tool);
      byId("tools").append(button);
    }
    byId("undo").onclick = () => this.shared.request({ kind: "undo" });
    byId("redo").onclick = () => this.shared.request({ kind: "redo" });
    byId("generate").onclick = () => this.shared.request({ kind: "generate" });
    byId("drop").onclick = () => this.spawnTestBot();
    byId("delete-point").onclick = () => this.deleteSelected();
    byId("layout").onchange = () => {
      const layout = byId("layout", HTMLSelectElement).value as Plan["layout"];
      this.shared.plan = { layout, points: [] };
      this.shared.commit();
    };
    byId("properties").onkeydown = (event) => {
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
      else this.match.deselect();
    };
    const save = (): void => {
      const isAccepted = this.form.commitTyping();
      if (isAccepted) this.files.save();
    };
    const isTyping = (): boolean =>
      this.form.isDirty || document.activeElement === byId("console-line");
    const toolKeys = Object.fromEntries(
      TOOLS.map((tool) => [`Key${tool.key}`, () => this.selectTool(tool)]),
    );
    const pointKeys = { Delete: deleteSelected, Backspace: deleteSelected, Escape: deselect };
    keyboard.bind(
      { ...toolKeys, ...pointKeys, KeyT: () => this.spawnTestBot(), "Ctrl+KeyS": save },
      () => this.isActive,
    );
    keyboard.bind(
      { "Ctrl+KeyZ": undo, "Ctrl+Shift+KeyZ": redo, "Ctrl+KeyY": redo },
      () => this.isActive && !isTyping(),
    );
  }

  private selectTool(tool: EditingTool): void {
    this.tool = tool;
    this.select(tool === JUMP_TOOL ? undefined : this.selected);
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
    removePoint(this.shared.plan, selected);
    this.commit(undefined);
  }

  private spawnTestBot(): void {
    const { selected } = this;
    const { pointer, cameraController } = this.view;
    const ahead =
      pointer.floorAt(new Vector2(innerWidth / 2, innerHeight / 2)) ?? cameraController.pivot;
    const goals =
      selected?.targets.flatMap((name) => findPoint(this.shared.plan, name) ?? []) ?? [];
    const [next] = goals;
    const yaw = selected && next ? yawBetween(selected.origin, next.origin) : cameraController.yaw;
    const position = selected?.origin ?? raised(rounded(ahead), NEW_POINT_HEIGHT);
    this.testBotTrail.nextGoals = goals;
    const alone = byId("alone", HTMLInputElement).checked;
    this.connection.send({ do: "drop", at: position, yaw, alone });
  }

  private refresh(): void {
    const { shared, selected, status } = this;
    this.banners.refresh();
    if (!this.isActive) return;
    byId("editor-controls", HTMLFieldSetElement).disabled = !shared.isOnline;
    for (const [index, button] of [...byId("tools").children].entries()) {
      setPressed(button, TOOLS[index] === this.tool);
    }
    byId("tool-help").textContent = selected ? this.tool.helpWithSelection : this.tool.help;
    byId("undo", HTMLButtonElement).disabled = !status?.can_undo && !shared.hasPendingChanges;
    byId("redo", HTMLButtonElement).disabled = !status?.can_redo;
    byId("fresh-start").hidden = livePoints(shared.plan).length > 0;
    byId("layout", HTMLSelectElement).value = shared.plan.layout;
    const body = this.match.layout?.body;
    this.form.show(
      selected && body ? fieldsOf(shared.plan, selected, body, status?.items ?? []) : [],
    );
    this.selectedFindings = findingsAt(shared.plan, selected, this.findings);
    const faults = this.selectedFindings.map((finding) =>
      createElement("li", {}, ...describeFinding(finding)),
    );
    byId("point-findings").replaceChildren(...faults);
    this.redraw();
  }

  private redraw(): void {
    if (this.match.layout) {
      this.overlay.redraw(this.shared.plan, this.findings, this.match.layout.body);
    }
  }

  private showFindings(findings: Finding[]): void {
    this.findings = findings;
    byId("lint-count").textContent =
      findings.length === 0 ? "nothing found" : `${findings.length} found`;
    const rows = gravestFirst(findings)
      .slice(0, MAX_LISTED_FINDINGS)
      .map((finding) => {
        const goThere = (): void => {
          this.view.flyTo(finding.at);
          this.select(pointOf(this.shared.plan, finding));
        };
        return rowButton(goThere, ...describeFinding(finding));
      });
    byId("findings").replaceChildren(...rows);
    this.refresh();
  }
}
