import { clock, find, make, tinted } from "./dom";
import { distance, raised, steps, towards, vector } from "./geometry";
import { colourOf, type Match } from "./match";
import type { Mind, Player } from "./protocol";
import type { Stage } from "./scene/stage";
import { Strokes } from "./scene/strokes";

const CONE_LENGTH = 260;
const [ROUTE, BELIEF, GUESS] = ["#ffc857", "#ff6b81", "#c77dff"];
/** A belief that is nearer than this to the truth counts as right. */
const NEAR_ENOUGH = 48;

/** What the chosen bot is doing and why, in a panel and in the level. */
export class Insight extends Strokes {
  constructor(
    private readonly stage: Stage,
    private readonly match: Match,
  ) {
    super(2.5, 0.35);
  }

  draw(): void {
    const { match } = this;
    const player = match.player(match.chosen);
    const [pose, mind] = [player && match.pose(player), player && match.minds[player.id]];
    if (player && pose && mind) {
      const [at, eye, feet] = [pose.at.toArray(), pose.eye.toArray(), (match.layout?.body.feet ?? 0) + 3];
      this.ring(raised(at, feet), 28, "white");
      this.arrow(
        [at, ...mind.route].map((place) => raised(place, feet + 5)),
        ROUTE,
      );
      const rim = steps(16).map((share) => towards(eye, pose.yaw + (share - 0.5) * mind.cone, CONE_LENGTH));
      this.path([eye, ...rim, eye], colourOf(player));
      for (const guess of mind.guesses) this.ring(raised(guess, feet), 9, GUESS);
      for (const belief of mind.beliefs) this.drawBelief(belief, belief.player === mind.target);
    }
    this.show();
  }

  describe(): void {
    const { match } = this;
    const [panel, player] = [find("insight"), match.player(match.chosen)];
    const mind = player && match.minds[player.id];
    panel.hidden = !player || !mind;
    if (!player || !mind) return;
    const changes = (match.changes.get(player.id) ?? []).map(({ t, to, why }) =>
      make(
        "li",
        {},
        make("small", {}, clock(t)),
        make("span", {}, make("b", {}, to), make("span", { className: "dim" }, `: ${why}`)),
      ),
    );
    panel.replaceChildren(
      make("button", { title: "Esc", ariaLabel: "Close", onpointerdown: () => (match.chosen = undefined) }, "×"),
      make("h3", {}, tinted(make("span", {}, player.name), colourOf(player)), " ", make("small", {}, player.bot ?? "")),
      make("p", {}, this.condition(player)),
      make("h2", {}, "Behaviour stack"),
      make("p", { className: "stack" }, ...mind.stack.map((name) => make("b", {}, name))),
      make("div", { className: "aims" }, ...this.describeAims(mind)),
      make("h2", {}, "Why"),
      make("ul", { className: "changes" }, ...changes),
    );
  }

  private describeAims({ goal, beliefs, target }: Mind): HTMLElement[] {
    const key = (text: string, colour: string): HTMLElement => tinted(make("span", {}, text), colour);
    const rows = beliefs.map((belief) => this.describeBelief(belief, belief.player === target));
    return [
      make("h2", {}, "Goal", key("— route", ROUTE)),
      make("p", {}, goal ?? "none"),
      make("h2", {}, "Believes", make("span", {}, key("◇ believed ", BELIEF), key("○ guessed", GUESS))),
      make("ul", {}, ...rows, beliefs.length === 0 && "It knows of no enemy."),
    ];
  }

  private condition({ at, vitals, weapon }: Player): string {
    if (!at) return "dead";
    return `${vitals?.[0] ?? "?"} health · ${vitals?.[1] ?? "?"} armour · ${this.match.layout?.weapons[weapon ?? -1] ?? ""}`;
  }

  private drawBelief({ player, at }: Mind["beliefs"][number], isTarget: boolean): void {
    const enemy = this.match.player(player);
    this.diamond(at, isTarget ? 34 : 24, BELIEF);
    if (!enemy?.at || distance(at, enemy.at) < NEAR_ENOUGH) return;
    this.path([at, enemy.at], "#a04858");
    this.stage.label(vector(raised(at, 24)), `${enemy.name}?`, BELIEF);
  }

  private describeBelief(
    { player, at, sensed, toughness }: Mind["beliefs"][number],
    isTarget: boolean,
  ): HTMLElement | null {
    const enemy = this.match.player(player);
    if (!enemy) return null;
    const [age, error] = [this.match.time - sensed, enemy.at ? Math.round(distance(at, enemy.at)) : 0];
    const truth = enemy.vitals ? ` (has ${enemy.vitals[0]} + ${enemy.vitals[1]})` : "";
    const details = `sensed ${age < 0.3 ? "now" : `${age.toFixed(1)} s ago`}, ${error} units off; takes ${toughness} to kill${truth}`;
    const name = tinted(make("b", {}, enemy.name), colourOf(enemy));
    return make("li", {}, name, isTarget && " (target)", " ", make("span", { className: "dim" }, details));
  }
}
