import type { Connection } from "../connection";
import type { Plan } from "../protocol";
import { tidy } from "./plan";

const DEEPEST = 500;

/** The waypoints being edited, with their past. Every change goes to fragmind at once, so the bots play by it. */
export class History {
  plan: Plan = { layout: "pathways", points: [] };
  /** As JSON, oldest first. */
  private states = [JSON.stringify(this.plan)];
  private present = 0;

  constructor(
    private readonly connection: Connection,
    private readonly changed: () => void,
  ) {
    connection.on("plan", ({ plan, fresh }) => {
      if (fresh) this.states = [];
      this.plan = plan;
      this.remember();
      changed();
    });
  }

  canGo(steps: number): boolean {
    return this.states[this.present + steps] !== undefined;
  }

  /** Back for a negative number. */
  go(steps: number): void {
    const state = this.states[this.present + steps];
    if (state === undefined) return;
    [this.present, this.plan] = [this.present + steps, JSON.parse(state) as Plan];
    this.publish();
  }

  /** Makes whatever has been done to `plan` one step. */
  commit(): void {
    tidy(this.plan);
    if (JSON.stringify(this.plan) !== this.states[this.present]) this.remember();
    this.publish();
  }

  private remember(): void {
    this.states = [...this.states.slice(0, this.present + 1), JSON.stringify(this.plan)].slice(-DEEPEST);
    this.present = this.states.length - 1;
  }

  private publish(): void {
    this.connection.send({ do: "edit", plan: this.plan });
    this.changed();
  }
}
