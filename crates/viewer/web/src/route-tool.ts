/** The route tool, with which two clicks ask for the route between two positions. */
import type { Connection } from "./connection";
import { byId, notify, notifyProblem, setPressed } from "./dom";
import { distance, raised, rounded } from "./geometry";
import type { Match } from "./match";
import type { Messages, Vec3 } from "./protocol";
import { LineBatch } from "./scene/line-batch";
import type { Pointer, Tool } from "./scene/pointer";

const COLOUR = "#5dffd0";
const END_MARKER_SIZE = 14;

export class RouteTool extends LineBatch implements Tool {
  isActive = false;
  private start?: Vec3;
  private end?: Vec3;

  constructor(
    private readonly connection: Connection,
    private readonly match: Match,
    private readonly pointer: Pointer,
  ) {
    super({ width: 3.5, hiddenOpacity: 0.4 });
    connection.on("route", (route) => this.showRoute(route));
  }

  setActive(isActive: boolean): void {
    this.isActive = isActive;
    this.start = undefined;
    this.end = undefined;
    setPressed(byId("route"), isActive);
    if (isActive) notify("Click where the route starts, and then where it ends.");
    this.redraw([]);
  }

  click(): void {
    const { floor } = this.pointer;
    if (!floor) return;
    const playerOrigin = raised(rounded(floor), -this.match.feetOffset);
    if (this.start && !this.end) {
      this.end = playerOrigin;
      this.connection.send({ do: "route", from: this.start, to: this.end });
    } else {
      this.start = playerOrigin;
      this.end = undefined;
    }
    this.redraw([]);
  }

  private showRoute({ points, reach }: Messages["route"]): void {
    this.redraw(points);
    switch (reach) {
      case "whole":
        notify(`The route is ${Math.round(pathLength(points))} units long.`);
        break;
      case "partial":
        notifyProblem("A bot gets only part of the way.");
        break;
      case "none":
        notifyProblem("There is no route.");
        break;
    }
  }

  private redraw(points: Vec3[]): void {
    if (this.start) this.diamond(this.start, END_MARKER_SIZE, COLOUR);
    if (this.end) this.diamond(this.end, END_MARKER_SIZE, COLOUR);
    this.arrow(points, COLOUR);
    this.flush();
  }
}

function pathLength(points: Vec3[]): number {
  let length = 0;
  let previous: Vec3 | undefined;
  for (const point of points) {
    if (previous) length += distance(previous, point);
    previous = point;
  }
  return length;
}
