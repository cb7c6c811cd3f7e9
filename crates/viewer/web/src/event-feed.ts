/** The feed of recent kills, chat, voice calls and news. */
import type { Connection } from "./connection";
import { byId, createElement, formatClock, replaceChildrenIfChanged } from "./dom";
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
      createElement(
        "li",
        { className: event.kind },
        this.timeStamp(event),
        ...eventNodes(event, this.match),
      ),
    );
    replaceChildrenIfChanged(byId("feed"), lines);
  }

  /** After a jump, an earlier line could be taken for the event that the user has come to see. */
  private timeStamp({ t }: ToldEvent): HTMLElement | null {
    return this.match.session?.paused ? createElement("small", {}, `${formatClock(t)} `) : null;
  }
}
