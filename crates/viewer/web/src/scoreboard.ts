import type { Connection } from "./connection";
import { find, make, tinted } from "./dom";
import { colourOf, type Match, teamColour } from "./match";
import type { Happening } from "./protocol";

const MOST_ROWS = 64;
const FEED_LINES = 7;
const FEED_SECONDS = 12;

/** The scoreboard, and the feed of kills, chat and voice. */
export class Scoreboard {
  private feed: Happening[] = [];

  constructor(
    private readonly match: Match,
    connection: Connection,
  ) {
    connection.on("event", (event) => {
      if (event.kind === "rewind") this.feed = [];
      else if (event.kind !== "behaviour") this.feed = [...this.feed, event].slice(-FEED_LINES);
    });
    find("add-bot").onclick = () => connection.send({ do: "console", text: "bot_add" });
    find("kick-bot").onclick = () => connection.send({ do: "console", text: "bot_kick" });
    // A row may have been replaced by the time that the button comes up again.
    find("scoreboard").onpointerdown = ({ target }) => {
      const row = target instanceof Element ? target.closest("tr") : null;
      if (row) match.chosen = Number(row.dataset.player);
    };
  }

  describe(): void {
    const { match } = this;
    const ranked = match.players.toSorted(
      (a, b) => (b.team ?? "").localeCompare(a.team ?? "") || b.tally[0] - a.tally[0],
    );
    const rows = ranked.slice(0, MOST_ROWS).map((player) => {
      const cells = [
        tinted(make("td", {}, player.name), colourOf(player)),
        ...player.tally.map((figure) => make("td", {}, String(figure))),
      ];
      const row = make(
        "tr",
        { className: player.id === match.chosen ? "chosen" : "", title: player.bot ?? "" },
        ...cells,
      );
      row.dataset.player = String(player.id);
      return row;
    });
    replaceIfChanged(find("scoreboard"), rows);
    const scores = match.now?.scores?.map((score, side) =>
      tinted(make("b", {}, ` ${score} `), teamColour(side ? "blue" : "red") ?? ""),
    );
    find("team-scores").replaceChildren(...(scores ?? []));
    const recent = this.feed.filter(({ t }) => Math.abs(match.time - t) < FEED_SECONDS);
    replaceIfChanged(
      find("feed"),
      recent.map((event) => make("li", { className: event.kind }, ...this.words(event))),
    );
  }

  private words(event: Happening): (Node | string)[] {
    switch (event.kind) {
      case "kill": {
        const cause = make("small", {}, event.cause);
        return event.killer === null
          ? [this.name(event.victim), " died ", cause]
          : [this.name(event.killer), " killed ", this.name(event.victim), " ", cause];
      }
      case "chat":
        return [this.name(event.name), `: ${event.text}`];
      case "voice":
        return [this.name(event.name), " calls ", make("i", {}, `“${event.text}”`)];
      default:
        return event.kind === "news" ? [event.text] : [];
    }
  }

  private name(name: string): HTMLElement {
    const player = this.match.players.find((other) => other.name === name);
    return tinted(make("b", {}, name), player ? colourOf(player) : "");
  }
}

function replaceIfChanged(parent: HTMLElement, children: HTMLElement[]): void {
  const isSame =
    parent.children.length === children.length &&
    children.every((child, at) => child.isEqualNode(parent.children[at] ?? null));
  if (!isSame) parent.replaceChildren(...children);
}
