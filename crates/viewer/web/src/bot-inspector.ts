/** The panel that says what the selected bot is doing, what it believes, and why. */
import { playerColour } from "./colours";
import { byId, colouredSpan, createElement, formatClock, withColour } from "./dom";
import { distance } from "./geometry";
import type { History } from "./history";
import type { Match } from "./match";
import type { BehaviourChange, Belief, ChosenPlace, Mind, Player } from "./protocol";
import {
  BELIEF_COLOUR,
  BELIEF_TOLERANCE,
  GUESS_COLOUR,
  PLACE_COLOUR,
  ROUTE_COLOUR,
} from "./scene/bot-overlay";
import { behaviourColour } from "./timeline";

/** An enemy who was sensed more recently than this counts as sensed now. */
const MAX_FRESH_AGE_SECONDS = 0.3;
const MAX_BEHAVIOUR_CHANGES = 9;
const UNITS_PER_METRE = 32;
const ROLE_NAMES = { attack: "attacker", defend: "defender" };

export class BotInspector {
  private readonly panel = byId("inspector");
  private readonly content = byId("inspector-content");

  constructor(
    private readonly match: Match,
    private readonly history: History,
  ) {
    byId("close-inspector").onclick = () => match.deselect();
  }

  refresh(): void {
    const player = this.match.selectedPlayer;
    const mind = player && this.match.minds[player.id];
    this.panel.hidden = !player || !mind;
    if (!player || !mind) return;
    const behaviours = mind.stack.map((name) => createElement("b", {}, name));
    const changes = this.history.recentChanges(MAX_BEHAVIOUR_CHANGES);
    this.content.replaceChildren(
      heading(player),
      createElement("p", {}, this.describeCondition(player)),
      createElement("h2", {}, "Doing"),
      createElement("p", { className: "stack" }, ...behaviours),
      goalSection(mind),
      createElement("h2", {}, "Why"),
      createElement("ul", { className: "changes" }, ...changes.map(changeRow)),
      this.enemySection(mind),
      ...(mind.place ? placeSection(mind.place) : []),
      ...(mind.part ? this.teamPlan(player) : []),
    );
  }

  private teamPlan({ team }: Player): HTMLElement[] {
    const teammates = this.match.players.filter((player) => player.team === team);
    const rows = teammates.map((teammate) => {
      const mind = this.match.minds[teammate.id];
      if (!mind?.part) return null;
      const task = mind.part.mission ?? mind.stack.at(-1) ?? "";
      return createElement(
        "li",
        {},
        playerName(teammate),
        `, ${ROLE_NAMES[mind.part.role]}: `,
        dimSpan(task),
      );
    });
    return [createElement("h2", {}, "Team plan"), createElement("ul", {}, ...rows)];
  }

  private describeCondition(player: Player): string {
    if (!player.at) return "dead";
    const health = player.vitals?.[0] ?? "?";
    const armour = player.vitals?.[1] ?? "?";
    return `${health} health · ${armour} armour · ${this.match.weaponName(player.weapon)}`;
  }

  private enemySection({ beliefs, target }: Mind): HTMLElement {
    const legend = createElement(
      "span",
      {},
      colouredSpan("◇ believed ", BELIEF_COLOUR),
      colouredSpan("○ guessed", GUESS_COLOUR),
    );
    const rows = beliefs.map((belief) => this.beliefRow(belief, belief.player === target));
    return createElement(
      "div",
      { className: "aims" },
      createElement("h2", {}, "Enemies", legend),
      createElement("ul", {}, ...rows, beliefs.length === 0 && "It knows of no enemy."),
    );
  }

  private beliefRow(belief: Belief, isTarget: boolean): HTMLElement | null {
    const enemy = this.match.player(belief.player);
    if (!enemy) return null;
    const sentences = [
      describeKnowledge(belief, enemy, this.match.time),
      describeToughness(belief, enemy),
    ];
    return createElement(
      "li",
      {},
      playerName(enemy),
      isTarget && " (target)",
      " ",
      dimSpan(sentences.join(" ")),
    );
  }
}

function goalSection({ goal }: Mind): HTMLElement {
  return createElement(
    "div",
    { className: "aims" },
    createElement("h2", {}, "Goal", colouredSpan("— route", ROUTE_COLOUR)),
    createElement("p", {}, goal ?? "It is not on its way anywhere."),
  );
}

function describeKnowledge(belief: Belief, enemy: Player, time: number): string {
  const ageSeconds = time - belief.sensed;
  const isFresh = ageSeconds < MAX_FRESH_AGE_SECONDS;
  const noticed = isFresh
    ? "It sees or hears them"
    : `It last noticed them ${ageSeconds.toFixed(1)} s ago`;
  if (!enemy.at) return `${noticed}.`;
  const error = distance(belief.at, enemy.at);
  if (error < BELIEF_TOLERANCE) return `${noticed}, and knows where they are.`;
  return `${noticed}, and is wrong about their place by ${Math.round(error / UNITS_PER_METRE)} m.`;
}

function describeToughness({ toughness }: Belief, { vitals }: Player): string {
  const guess = `It expects ${toughness} damage to kill them`;
  if (!vitals) return `${guess}.`;
  const [health, armour] = vitals;
  return `${guess}; they have ${health} health and ${armour > 0 ? armour : "no"} armour.`;
}

function playerName(player: Player): HTMLElement {
  return withColour(createElement("b", {}, player.name), playerColour(player));
}

function heading(player: Player): HTMLElement {
  const name = colouredSpan(player.name, playerColour(player));
  return createElement("h3", {}, name, " ", createElement("small", {}, player.bot ?? ""));
}

/** Says why the bot has chosen a place: what it needed of it, and how that has scored. */
function placeSection({ purpose, time, best, tests, others }: ChosenPlace): HTMLElement[] {
  const legend = colouredSpan("○ chosen", PLACE_COLOUR);
  const required = new Set(tests.filter((test) => test.weight === null).map((test) => test.name));
  const scores = tests
    .filter((test) => test.weight !== null)
    .map((test) => `${test.name} ${test.score} × ${test.weight}`);
  const runnerUp = others[0] ? `; the next best scores ${others[0].score}` : "";
  return [
    createElement("h2", {}, `Place for ${purpose}, at ${formatClock(time)}`, legend),
    createElement(
      "ul",
      {},
      required.size > 0 && createElement("li", {}, `Needs ${[...required].join(", ")}`),
      createElement("li", {}, `Scores ${best.score}`, dimSpan(`: ${scores.join(", ")}${runnerUp}`)),
    ),
  ];
}

function changeRow(change: BehaviourChange): HTMLElement {
  const time = createElement("small", {}, formatClock(change.t));
  const behaviour = withColour(createElement("b", {}, change.to), behaviourColour(change.to));
  const reason = dimSpan(`: ${change.why}`);
  return createElement("li", {}, time, createElement("span", {}, behaviour, reason));
}

function dimSpan(text: string): HTMLElement {
  return createElement("span", { className: "dim" }, text);
}
