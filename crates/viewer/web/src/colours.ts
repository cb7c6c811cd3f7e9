/** The colours of teams, players and problems, which the level and the panels share. */
import type { Player, Team } from "./protocol";

const TEAM_COLOURS: Record<Team, string> = {
  red: "#ff5d5d",
  blue: "#58a6ff",
  green: "#4fdc6b",
  yellow: "#ffe14d",
  orange: "#ff9a3d",
  purple: "#c77dff",
  white: "#ffffff",
  // True black could not be read on the dark page.
  black: "#787882",
};
const FREE_FOR_ALL_COLOURS = [
  "#ff7b54",
  "#4dd4ff",
  "#9dff5c",
  "#ff6ad5",
  "#ffd93d",
  "#b18cff",
  "#3dffc5",
  "#ff5d73",
];

/** The gravest comes first. */
export const SEVERITY_COLOURS = { error: "#ff4d4d", warning: "#ffa94d", note: "#8fd3ff" };

export function teamColour(team: Team): string {
  return TEAM_COLOURS[team];
}

export function playerColour({ id, team }: Player): string {
  if (team) return teamColour(team);
  return FREE_FOR_ALL_COLOURS[id % FREE_FOR_ALL_COLOURS.length] ?? "white";
}
