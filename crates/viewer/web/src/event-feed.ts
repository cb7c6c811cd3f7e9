/** The feed of recent kills, chat, voice calls and news. */
import { playerColour } from "./colours";
import type { Connection } from "./connection";
import { byId, createElement, replaceChildrenIfChanged, withColour } from "./dom";
import type { Match } from "./match";
import type { MatchEvent } from "./protocol";

const MAX_LINES = 7;
const MAX_AGE_SECONDS = 12;

type FeedEvent = Exclude<MatchEvent, { kind: "rewind" | "behaviour" }>;

export class EventFeed {
  private events: FeedEvent[] = [];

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
      createElement("li", { className: event.kind }, ...this.describe(event)),
    );
    replaceChildrenIfChanged(byId("feed"), lines);
  }

  private describe(event: FeedEvent): (Node | string)[] {
    switch (event.kind) {
      case "kill": {
        const victim = this.playerName(event.victim);
        const cause = createElement("small", {}, event.cause);
        if (event.killer === null) return [victim, " died ", cause];
        return [this.playerName(event.killer), " killed ", victim, " ", cause];
      }
      case "chat":
        return [this.playerName(event.name), `: ${event.text}`];
      case "voice":
        return [this.playerName(event.name), " calls ", createElement("i", {}, `“${event.text}”`)];
      case "news":
        return [event.text];
      default:
        // A recording may hold kinds of event that this page does not know.
        return [];
    }
  }

  private playerName(name: string): HTMLElement {
    const player = this.match.players.find((candidate) => candidate.name === name);
    return withColour(createElement("b", {}, name), player ? playerColour(player) : "");
  }
}
