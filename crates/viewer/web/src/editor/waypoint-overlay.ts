/** Draws the waypoints, the lint findings, and what the next click would make. */
import { Group } from "three";
import { SEVERITY_COLOURS } from "../colours";
import { alongYaw, raised, toVector } from "../geometry";
import type { Body, Finding, Plan, Vec3, Waypoint } from "../protocol";
import { LineBatch } from "../scene/line-batch";
import type { Viewport } from "../scene/viewport";
import { gravestFirst } from "./findings";
import { jumpArc, jumpBetween, jumpProblem } from "./jump";
import { hasMark, livePoints, NEW_POINT_HEIGHT } from "./plan";

/** The editor's legend shows these keys. */
export const WAYPOINT_COLOURS = {
  link: "#7fd4ff",
  item: "#ffe14d",
  branch: "#9dffc0",
  jump: "#66ff66",
  swim: "#3d7bff",
  camp: "#ff9ef5",
  end: "#d080ff",
};
const NAME_COLOUR = "#d6f1ff";

const POINT_SIZE = 9;
const SELECTED_POINT_SIZE = 15;
const CURSOR_SIZE = 6;
const CAMP_RADIUS = 20;
const CAMP_ARROW_LENGTH = 72;
const NAVPOINT_RING_DROP = 28;
const FINDING_RADIUS = 22;
const JUMP_LABEL_HEIGHT = 16;
/** Only the points and findings that are nearest to the camera are labelled. */
const MAX_POINT_LABELS = 60;
const MAX_FINDING_LABELS = 12;

export class WaypointOverlay extends Group {
  private readonly lines = new LineBatch({ width: 2, hiddenOpacity: 0.3 });
  private readonly preview = new LineBatch({ width: 2.5, hiddenOpacity: 0.5 });

  constructor(private readonly viewport: Viewport) {
    super();
    this.add(this.lines, this.preview);
  }

  redraw(plan: Plan, findings: Finding[], body: Body): void {
    const points = livePoints(plan);
    // Of two points with one name, links lead to the first.
    const byName = new Map(points.toReversed().map((point) => [point.name, point]));
    for (const point of points) {
      const targets = point.targets.flatMap((name) => byName.get(name) ?? []);
      this.drawPoint(point, targets.length > 0);
      this.drawLinks(plan, point, targets, body);
      this.drawPathwayJump(point, targets[0], body);
      this.drawCamp(point);
    }
    // Of the rings round one point, the last that is drawn is the one that shows.
    for (const finding of gravestFirst(findings).reverse()) {
      this.lines.ring(finding.at, FINDING_RADIUS, SEVERITY_COLOURS[finding.severity]);
    }
    this.lines.flush();
  }

  addLabels(plan: Plan, findings: Finding[]): void {
    const nearFindings = this.nearestToCamera(
      findings,
      (finding) => finding.at,
      MAX_FINDING_LABELS,
    );
    for (const finding of gravestFirst(nearFindings)) this.addFindingLabel(finding);
    const nearPoints = this.nearestToCamera(
      livePoints(plan),
      (point) => point.origin,
      MAX_POINT_LABELS,
    );
    for (const point of nearPoints) {
      this.viewport.addLabel(toVector(point.origin), point.name, NAME_COLOUR);
    }
  }

  /** The label is a line above the point's name, so that neither hides the other. */
  private addFindingLabel({ at, kind, severity }: Finding): void {
    this.viewport.addLabel(toVector(at), kind, SEVERITY_COLOURS[severity], 1);
  }

  /**
   * `fault` is the selected point's gravest finding. `cursor` is where the next click would lead.
   * With a `jumper`, it would make a jump.
   */
  drawPreview(
    selected: Waypoint | undefined,
    fault: Finding | undefined,
    cursor: Vec3 | undefined,
    jumper: Body | undefined,
  ): void {
    if (selected) {
      this.preview.diamond(
        selected.origin,
        SELECTED_POINT_SIZE,
        fault ? SEVERITY_COLOURS[fault.severity] : "white",
      );
      if (fault) this.addFindingLabel(fault);
      this.viewport.addLabel(toVector(selected.origin), selected.name, "white");
    }
    if (cursor) this.preview.diamond(cursor, CURSOR_SIZE, "white");
    if (selected && cursor) {
      if (jumper) this.previewJump(selected.origin, cursor, jumper);
      else this.preview.arrow([selected.origin, cursor], "white");
    }
    this.preview.flush();
  }

  private previewJump(from: Vec3, to: Vec3, body: Body): void {
    const jump = jumpBetween(from, to, body);
    const problem = jumpProblem(jump, body);
    const colour = problem ? SEVERITY_COLOURS.error : WAYPOINT_COLOURS.jump;
    this.preview.arrow(jumpArc(from, jump, to[2], body.gravity), colour);
    const text = problem ?? `speed ${jump.speed}, angle ${jump.angle}`;
    this.viewport.addLabel(toVector(raised(to, JUMP_LABEL_HEIGHT)), text, colour);
  }

  private drawPoint(point: Waypoint, hasTargets: boolean): void {
    const { origin, navpoint } = point;
    const colour = pointColour(point);
    this.lines.diamond(origin, POINT_SIZE, hasTargets ? colour : WAYPOINT_COLOURS.end);
    this.lines.path([origin, raised(origin, -NEW_POINT_HEIGHT)], colour);
    if (navpoint) this.lines.ring(raised(origin, -NAVPOINT_RING_DROP), navpoint.radius, colour);
  }

  private drawLinks(plan: Plan, point: Waypoint, targets: Waypoint[], body: Body): void {
    const { origin } = point;
    for (const [index, target] of targets.entries()) {
      const isPathwayJump = index === 0 && Boolean(point.jump_speed);
      if (hasMark(point, "JUMP")) {
        const jump = jumpBetween(origin, target.origin, body);
        this.lines.arrow(
          jumpArc(origin, jump, target.origin[2], body.gravity),
          WAYPOINT_COLOURS.jump,
        );
      } else if (!isPathwayJump) {
        this.lines.arrow([origin, target.origin], linkColour(plan, point, target, index));
      }
    }
  }

  /** A point with a jump speed has an arc in place of its first link. */
  private drawPathwayJump(point: Waypoint, target: Waypoint | undefined, body: Body): void {
    if (!point.jump_speed) return;
    const jump = {
      speed: point.jump_speed,
      upwardSpeed: point.jump_height ?? 1,
      angle: point.angle ?? 0,
    };
    const landing = (target ?? point).origin;
    const colour = jumpProblem(jump, body) ? SEVERITY_COLOURS.error : WAYPOINT_COLOURS.jump;
    this.lines.arrow(jumpArc(point.origin, jump, landing[2], body.gravity), colour);
  }

  private drawCamp({ origin, camp, angle }: Waypoint): void {
    if (!camp) return;
    const colour = WAYPOINT_COLOURS.camp;
    this.lines.path([origin, camp], colour);
    this.lines.ring(camp, CAMP_RADIUS, colour);
    this.lines.arrow([camp, alongYaw(camp, angle ?? 0, CAMP_ARROW_LENGTH)], colour);
  }

  private nearestToCamera<Item>(
    items: Item[],
    positionOf: (item: Item) => Vec3,
    count: number,
  ): Item[] {
    const camera = this.viewport.camera.position;
    const measured = items.map((item) => ({
      item,
      distance: toVector(positionOf(item)).distanceTo(camera),
    }));
    measured.sort((first, second) => first.distance - second.distance);
    return measured.slice(0, count).map(({ item }) => item);
  }
}

function pointColour(point: Waypoint): string {
  return point.item_code === 0 ? WAYPOINT_COLOURS.link : WAYPOINT_COLOURS.item;
}

function linkColour(plan: Plan, point: Waypoint, target: Waypoint, targetIndex: number): string {
  const isBranch = point.navpoint
    ? target.name === point.navpoint.branch
    : plan.layout === "pathways" && targetIndex > 0;
  if (isBranch) return WAYPOINT_COLOURS.branch;
  return hasMark(target, "SWIM") ? WAYPOINT_COLOURS.swim : pointColour(point);
}
