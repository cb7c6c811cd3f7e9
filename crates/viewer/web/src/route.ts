import type { Connection } from "./connection";
import { find, notify, press } from "./dom";
import { distance, raised, rounded } from "./geometry";
import type { Match } from "./match";
import type { Place } from "./protocol";
import type { Pointer, Tool } from "./scene/pointer";
import { Strokes } from "./scene/strokes";

const COLOUR = "#5dffd0";

/** Two clicks ask for the route between two places. */
export class RouteTool extends Strokes implements Tool {
  isActive = false;
  private ends: Place[] = [];

  constructor(
    private readonly connection: Connection,
    private readonly match: Match,
    private readonly pointer: Pointer,
  ) {
    super(3.5, 0.4);
    connection.on("route", ({ points, reach }) => {
      this.redraw(points);
      const length = Math.round(points.reduce((sum, point, at) => sum + distance(points[at - 1] ?? point, point), 0));
      const verdicts = {
        whole: `The route is ${length} units long.`,
        partial: "A bot gets only part of the way.",
        none: "There is no route.",
      };
      notify(verdicts[reach], reach !== "whole");
    });
  }

  setActive(isActive: boolean): void {
    [this.isActive, this.ends] = [isActive, []];
    press(find("route"), isActive);
    if (isActive) notify("Click where the route starts, and then where it ends.");
    this.redraw([]);
  }

  click(): void {
    const { floor } = this.pointer;
    if (!floor) return;
    this.ends = [
      ...(this.ends.length === 1 ? this.ends : []),
      raised(rounded(floor), -(this.match.layout?.body.feet ?? 0)),
    ];
    const [from, to] = this.ends;
    if (from && to) this.connection.send({ do: "route", from, to });
    this.redraw([]);
  }

  private redraw(points: Place[]): void {
    for (const end of this.ends) this.diamond(end, 14, COLOUR);
    this.arrow(points, COLOUR);
    this.show();
  }
}
