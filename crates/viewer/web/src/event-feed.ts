/** The feed of recent kills, chat, voice calls and news. */
import type { Connection } from "./connection";
import { byId, createElement, replaceChildrenIfChanged } from "./dom";
import { eventNodes, type ToldEvent } from "./event-text";
import type { Match } from "./match";

const MAX_LINES = 7;
const MAX_AGE_SECONDS = 12;

export class EventFeed {
  private events: ToldEvent[] = [];

  constructor(
    private readonly match: Match,
    connection: Connection,
  ) {
    connection.on("event", (event) => {
      if (event.kind === "rewind") this.events = [];
      else if (event.kind !== "behaviour") this.events = [...this.events, event].slice(-MAX_LINES);
    });
  }

  refresh(): void {
    const recent = this.events.filter(
      (event) => Math.abs(this.match.time - event.t) < MAX_AGE_SECONDS,
    );
    const lines = recent.map((event) =>
      createElement("li", { className: event.kind }, ...eventNodes(event, this.match)),
    );
    replaceChildrenIfChanged(byId("feed"), lines);
  }
}
