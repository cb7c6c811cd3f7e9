/** The scoreboard: a score for each team, a row for each player, and buttons for more bots. */
import { playerColour, teamColour } from "./colours";
import type { Connection } from "./connection";
import { byId, createElement, replaceChildrenIfChanged, withColour } from "./dom";
import type { Match } from "./match";
import { type Player, TEAMS } from "./protocol";

const MAX_ROWS = 64;

export class Scoreboard {
  constructor(
    private readonly match: Match,
    connection: Connection,
  ) {
    byId("add-bot").onclick = () => connection.send({ do: "console", text: "bot_add" });
    byId("kick-bot").onclick = () => connection.send({ do: "console", text: "bot_kick" });
    const selectRow = ({ target }: Event): void => {
      const row = target instanceof Element ? target.closest("tr") : null;
      if (row) match.selectedId = Number(row.dataset.key);
    };
    // A row may have been replaced by the time that the mouse is released. The keyboard only clicks.
    byId("scoreboard").onpointerdown = selectRow;
    byId("scoreboard").onclick = selectRow;
  }

  refresh(): void {
    const ranked = this.match.players.toSorted(byTeamThenScore);
    const rows = ranked.slice(0, MAX_ROWS).map((player) => this.playerRow(player));
    replaceChildrenIfChanged(byId("scoreboard"), rows);
    replaceChildrenIfChanged(byId("team-scores"), this.teamScores());
  }

  private playerRow(player: Player): HTMLElement {
    const button = createElement("button", { className: "row" }, player.name);
    const name = withColour(createElement("td", {}, button), playerColour(player));
    const figures = player.tally.map((figure) => createElement("td", {}, String(figure)));
    const className = player.id === this.match.selectedId ? "chosen" : "";
    const row = createElement("tr", { className, title: player.bot ?? "" }, name, ...figures);
    row.dataset.key = String(player.id);
    return row;
  }

  private teamScores(): HTMLElement[] {
    const scores = this.match.snapshot?.scores ?? [];
    return TEAMS.slice(0, scores.length).map((team, index) => {
      const score = createElement("b", { title: team }, ` ${scores[index] ?? 0} `);
      return withColour(score, teamColour(team));
    });
  }
}

function byTeamThenScore(first: Player, second: Player): number {
  const [firstScore] = first.tally;
  const [secondScore] = second.tally;
  return teamRank(first) - teamRank(second) || secondScore - firstScore;
}

/** Players without a team come last. */
function teamRank({ team }: Player): number {
  return team ? TEAMS.indexOf(team) : TEAMS.length;
}
