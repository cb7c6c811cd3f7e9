/** The panel that says what the selected bot is doing, what it believes, and why. */
import { playerColour } from "./colours";
import { byId, colouredSpan, createElement, formatClock, withColour } from "./dom";
import { distance } from "./geometry";
import type { BehaviourChange, Match } from "./match";
import type { Belief, ChosenPlace, Mind, Player } from "./protocol";
import { BELIEF_COLOUR, GUESS_COLOUR, PLACE_COLOUR, ROUTE_COLOUR } from "./scene/bot-overlay";

/** An enemy who was sensed more recently than this counts as sensed now. */
const MAX_FRESH_AGE_SECONDS = 0.3;

export class BotInspector {
  private readonly panel = byId("insight");

  constructor(private readonly match: Match) {}

  refresh(): void {
    const player = this.match.selectedPlayer;
    const mind = player && this.match.minds[player.id];
    this.panel.hidden = !player || !mind;
    if (!player || !mind) return;
    const behaviours = mind.stack.map((name) => createElement("b", {}, name));
    const changes = this.match.behaviourChanges.get(player.id) ?? [];
    this.panel.replaceChildren(
      this.closeButton(),
      heading(player),
      createElement("p", {}, this.describeCondition(player)),
      createElement("h2", {}, "Behaviour stack"),
      createElement("p", { className: "stack" }, ...behaviours),
      this.goalAndBeliefs(mind),
      ...(mind.place ? placeSection(mind.place) : []),
      createElement("h2", {}, "Why"),
      createElement("ul", { className: "changes" }, ...changes.map(changeRow)),
    );
  }

  private closeButton(): HTMLElement {
    const button = createElement("button", { title: "Esc", ariaLabel: "Close" }, "×");
    // The button may have been replaced by the time that the mouse is released.
    button.onpointerdown = () => this.match.deselect();
    return button;
  }

  private describeCondition(player: Player): string {
    if (!player.at) return "dead";
    const health = player.vitals?.[0] ?? "?";
    const armour = player.vitals?.[1] ?? "?";
    return `${health} health · ${armour} armour · ${this.match.weaponName(player.weapon)}`;
  }

  private goalAndBeliefs({ goal, beliefs, target }: Mind): HTMLElement {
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
      createElement("h2", {}, "Goal", colouredSpan("— route", ROUTE_COLOUR)),
      createElement("p", {}, goal ?? "none"),
      createElement("h2", {}, "Believes", legend),
      createElement("ul", {}, ...rows, beliefs.length === 0 && "It knows of no enemy."),
    );
  }

  private beliefRow(belief: Belief, isTarget: boolean): HTMLElement | null {
    const enemy = this.match.player(belief.player);
    if (!enemy) return null;
    const ageSeconds = this.match.time - belief.sensed;
    const when = ageSeconds < MAX_FRESH_AGE_SECONDS ? "now" : `${ageSeconds.toFixed(1)} s ago`;
    const error = enemy.at ? Math.round(distance(belief.at, enemy.at)) : 0;
    const trueVitals = enemy.vitals ? ` (has ${enemy.vitals.join(" + ")})` : "";
    const toughness = `takes ${belief.toughness} to kill${trueVitals}`;
    const details = dimSpan(`sensed ${when}, ${error} units off; ${toughness}`);
    const name = withColour(createElement("b", {}, enemy.name), playerColour(enemy));
    return createElement("li", {}, name, isTarget && " (target)", " ", details);
  }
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
  const behaviour = createElement("b", {}, change.to);
  const reason = dimSpan(`: ${change.why}`);
  return createElement("li", {}, time, createElement("span", {}, behaviour, reason));
}

function dimSpan(text: string): HTMLElement {
  return createElement("span", { className: "dim" }, text);
}
