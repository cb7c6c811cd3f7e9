import { checkbox, make, notify } from "../dom";
import type { Navpoint, Place, Plan, Waypoint } from "../protocol";
import { hasMark, live, named, remove, rename, setMark } from "./plan";

const MARKS = {
  pathways: { SWIM: "swim here", PRESS: "floor button", CAMP: "camp", MAY_END: "may end here" },
  graph: {
    JUMP: "jump",
    CROUCH: "crouch",
    DUCK_JUMP: "duck jump",
    LADDER: "ladder",
    LIFT: "lift",
    DOOR: "door",
    HEALTH: "health",
    ARMOUR: "armour",
    WEAPON: "weapon",
    AMMO: "ammo",
    ITEM: "item",
    SNIPER: "sniper",
    AIM: "aim marker",
    DEFEND: "defend",
    FLAG: "flag",
    FLAG_GOAL: "flag goal",
    TEAM_ONLY: "one team only",
    TEAM_1: "the second team",
  },
  navpoints: {},
};

/** The form for one point. `commit` is called after each change. */
export class Properties {
  constructor(
    private readonly plan: Plan,
    private readonly point: Waypoint,
    private readonly commit: () => void,
  ) {}

  build(items: [number, string][]): HTMLElement[] {
    const { plan, point } = this;
    const marks = Object.entries(MARKS[plan.layout]).map(([mark, label]) =>
      checkbox(
        label,
        hasMark(point, mark),
        this.change((isSet: boolean) => {
          setMark(point, mark, isSet);
          if (mark === "CAMP") point.camp = isSet ? [...point.origin] : null;
        }),
      ),
    );
    const own = point.navpoint
      ? this.navpoint(point.navpoint)
      : [
          this.text(
            "leads to",
            point.targets.join(" "),
            (names) => (point.targets = names.split(/\s+/).filter(Boolean)),
          ),
        ];
    const fields = [
      this.text("name", point.name, (name) => {
        if (name === "" || named(plan, name)) notify(`A point needs a name of its own, which “${name}” is not.`, true);
        else rename(plan, point, name);
      }),
      this.place("at", point.origin, (origin) => (point.origin = origin)),
      ...own,
      ...(plan.layout === "pathways" ? this.pathway(items) : []),
      ...marks,
    ];
    const erase = make("button", { onclick: this.change(() => remove(plan, point)) }, "Delete");
    return [make("h2", {}, "Point", erase), make("div", { className: "grid" }, ...fields)];
  }

  private pathway(items: [number, string][]): HTMLElement[] {
    const { point } = this;
    const kinds: [string, string][] = [
      ["0", "general"],
      ...items.map(([code, name]): [string, string] => [String(code), name]),
    ];
    return [
      this.choice("pathway", String(point.item_code), kinds, (code) => (point.item_code = Number(code))),
      this.number("jump speed", point.jump_speed, (speed) => (point.jump_speed = speed)),
      this.number("upwards", point.jump_height, (height) => (point.jump_height = height)),
      this.number("angle", point.angle, (angle) => (point.angle = angle)),
      point.camp ? this.place("camp at", point.camp, (camp) => (point.camp = camp)) : make("span"),
    ];
  }

  private navpoint(own: Navpoint): HTMLElement[] {
    const names: [string, string][] = [
      ["", "none"],
      ...live(this.plan).map(({ name }): [string, string] => [name, name]),
    ];
    const teams = ["British", "American"];
    return [
      ...teams.map((team, side) =>
        this.choice(`${team} next`, own.onwards[side] ?? "", names, (name) => (own.onwards[side] = name || null)),
      ),
      this.choice("branch", own.branch ?? "", names, (name) => (own.branch = name || null)),
      ...teams.map((team, side) =>
        this.number(`${team} odds`, own.branch_chances[side] ?? 0, (odds) => (own.branch_chances[side] = odds ?? 0)),
      ),
      this.choice(
        "notices",
        String(own.notice_range),
        [
          ["0", "melee"],
          ["1", "medium range"],
          ["2", "long range"],
        ],
        (range) => (own.notice_range = Number(range)),
      ),
      this.number("radius", own.radius, (radius) => (own.radius = radius ?? 0)),
      checkbox(
        "one way",
        own.is_one_way,
        this.change((isSet: boolean) => (own.is_one_way = isSet)),
      ),
    ];
  }

  private change<Value>(apply: (value: Value) => unknown): (value: Value) => void {
    return (value) => {
      apply(value);
      this.commit();
    };
  }

  private text(label: string, value: string, apply: (value: string) => unknown): HTMLElement {
    const input = make("input", {
      type: "text",
      value,
      onchange: this.change((): unknown => apply(input.value.trim())),
    });
    return make("label", { className: "wide" }, label, input);
  }

  private place(label: string, value: Place, apply: (value: Place) => unknown): HTMLElement {
    return this.text(label, value.join(" "), (text) => {
      const [x = NaN, y = NaN, z = NaN] = text.split(/[\s,]+/).map(Number);
      if ([x, y, z].every(Number.isFinite)) apply([x, y, z]);
      else notify("A place is three numbers, such as 128 -64 32.", true);
    });
  }

  private number(label: string, value: number | null, apply: (value: number | null) => unknown): HTMLElement {
    const onchange = this.change((): unknown => apply(input.value === "" ? null : input.valueAsNumber));
    const input = make("input", { type: "number", step: "any", value: value === null ? "" : String(value), onchange });
    return make("label", {}, label, input);
  }

  private choice(
    label: string,
    value: string,
    choices: [string, string][],
    apply: (value: string) => unknown,
  ): HTMLElement {
    const options = choices.map(([own, text]) => make("option", { value: own, selected: own === value }, text));
    const select = make("select", { onchange: this.change((): unknown => apply(select.value)) }, ...options);
    return make("label", { className: "wide" }, label, select);
  }
}
