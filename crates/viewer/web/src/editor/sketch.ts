import { Group } from "three";
import { raised, towards, vector } from "../geometry";
import type { Body, Finding, Place, Plan, Waypoint } from "../protocol";
import type { Stage } from "../scene/stage";
import { Strokes } from "../scene/strokes";
import { arc, hasMark, jumpBetween, live, objection } from "./plan";

export const SEVERITY_COLOURS = { error: "#ff4d4d", warning: "#ffa94d", note: "#8fd3ff" };
const [GENERAL, ITEM, ENDPOINT, BRANCH, JUMP, CAMP, SWIM] = [
  "#7fd4ff",
  "#ffe14d",
  "#d080ff",
  "#9dffc0",
  "#66ff66",
  "#ff9ef5",
  "#3d7bff",
];
export const LEGEND = {
  link: GENERAL,
  item: ITEM,
  branch: BRANCH,
  jump: JUMP,
  swim: SWIM,
  camp: CAMP,
  end: ENDPOINT,
};
/** Only so many points are named: those nearest to the camera. */
const MOST_NAMES = 60;

/** Draws the waypoints, the lint findings, and what the next click would make. */
export class Sketch extends Group {
  private readonly drawn = new Strokes(2, 0.3);
  private readonly preview = new Strokes(2.5, 0.5);

  constructor(private readonly stage: Stage) {
    super();
    this.add(this.drawn, this.preview);
  }

  redraw(plan: Plan, findings: Finding[], body: Body): void {
    const { drawn } = this;
    const byName = new Map(
      live(plan)
        .reverse()
        .map((point) => [point.name, point]),
    );
    for (const point of live(plan)) {
      const { origin, jump_speed: speed, jump_height: height, angle, camp, navpoint } = point;
      const next = point.targets.flatMap((name) => byName.get(name) ?? []);
      const colour = point.item_code === 0 ? GENERAL : ITEM;
      drawn.diamond(origin, 9, next.length > 0 ? colour : ENDPOINT);
      drawn.path([origin, raised(origin, -32)], colour);
      next.forEach((to, at) => {
        const isBranch = navpoint ? to.name === navpoint.branch : plan.layout === "pathways" && at > 0;
        if (hasMark(point, "JUMP"))
          drawn.arrow(arc(origin, jumpBetween(origin, to.origin, body), to.origin[2], body.gravity), JUMP);
        else if (!speed || at > 0)
          drawn.arrow([origin, to.origin], isBranch ? BRANCH : hasMark(to, "SWIM") ? SWIM : colour);
      });
      if (speed) {
        const jump = { speed, height: height ?? 1, angle: angle ?? 0 };
        drawn.arrow(
          arc(origin, jump, (next[0]?.origin ?? origin)[2], body.gravity),
          objection(jump, body) ? SEVERITY_COLOURS.error : JUMP,
        );
      }
      if (camp) {
        drawn.path([origin, camp], CAMP);
        drawn.ring(camp, 20, CAMP);
        drawn.arrow([camp, towards(camp, angle ?? 0, 72)], CAMP);
      }
      if (navpoint) drawn.ring(raised(origin, -28), navpoint.radius, colour);
    }
    for (const { at, severity } of findings) drawn.ring(at, 22, SEVERITY_COLOURS[severity]);
    drawn.show();
  }

  label(plan: Plan, findings: Finding[]): void {
    const { stage } = this;
    const nearest = <Thing>(things: Thing[], place: (thing: Thing) => Place, count: number): Thing[] =>
      things
        .map((thing) => ({ thing, gap: vector(place(thing)).distanceTo(stage.camera.position) }))
        .sort((a, b) => a.gap - b.gap)
        .slice(0, count)
        .map(({ thing }) => thing);
    for (const { at, kind, severity } of nearest(findings, ({ at }) => at, 12))
      stage.label(vector(raised(at, 40)), kind, SEVERITY_COLOURS[severity]);
    for (const { origin, name } of nearest(live(plan), ({ origin }) => origin, MOST_NAMES))
      stage.label(vector(origin), name, "#d6f1ff");
  }

  /** `aim` is where the next click would lead. */
  hint(selected: Waypoint | undefined, aim: Place | undefined, jumper: Body | undefined): void {
    const { preview } = this;
    if (selected) {
      preview.diamond(selected.origin, 15, "white");
      this.stage.label(vector(selected.origin), selected.name, "white");
    }
    if (aim) preview.diamond(aim, 6, "white");
    if (selected && aim && jumper) {
      const jump = jumpBetween(selected.origin, aim, jumper);
      const problem = objection(jump, jumper);
      const colour = problem ? SEVERITY_COLOURS.error : JUMP;
      preview.arrow(arc(selected.origin, jump, aim[2], jumper.gravity), colour);
      this.stage.label(vector(raised(aim, 16)), problem ?? `speed ${jump.speed}, angle ${jump.angle}`, colour);
    } else if (selected && aim) preview.arrow([selected.origin, aim], "white");
    preview.show();
  }
}
