/** The whole match's marked events and the selected bot's behaviours, fetched as they grow. */
import type { Connection } from "./connection";
import type { Match } from "./match";
import type { BehaviourChange, MarkedEvent, Messages, Timed } from "./protocol";

/** No history has this edition, so asking for it fetches everything. */
const NO_EDITION = 0xffff_ffff;

export class History {
  marks: Timed<MarkedEvent>[] = [];
  /** These are the selected player's, oldest first. */
  changes: Timed<BehaviourChange>[] = [];
  private edition = NO_EDITION;
  private player: number | null = null;
  private isAwaitingAnswer = false;
  /** Another player has been selected since the request, so the answer's changes do not fit. */
  private isAnswerStale = false;

  constructor(
    private readonly connection: Connection,
    private readonly match: Match,
  ) {
    connection.on("history", (answer) => this.receive(answer));
    connection.on("disconnected", () => {
      this.edition = NO_EDITION;
      this.isAwaitingAnswer = false;
    });
  }

  /** Returns the selected player's latest changes before the moment shown, newest first. */
  recentChanges(count: number): BehaviourChange[] {
    const { session } = this.match;
    const now = session?.is_in_past ? session.position : Infinity;
    const end = this.changes.findLastIndex(({ seconds }) => seconds <= now) + 1;
    const recent = this.changes.slice(Math.max(0, end - count), end);
    return recent.map(({ event }) => event).reverse();
  }

  /** Asks for what has happened since the last answer. */
  refresh(): void {
    const selected = this.match.selectedId ?? null;
    if (selected !== this.player) {
      this.player = selected;
      this.changes = [];
      this.isAnswerStale = true;
    }
    if (this.isAwaitingAnswer || !this.connection.isOpen) return;
    this.isAwaitingAnswer = true;
    this.isAnswerStale = false;
    this.connection.send({
      do: "history",
      edition: this.edition,
      marks: this.marks.length,
      player: selected,
      changes: this.changes.length,
    });
  }

  private receive({ edition, marks, changes }: Messages["history"]): void {
    this.isAwaitingAnswer = false;
    if (edition !== this.edition) {
      this.edition = edition;
      this.marks = [];
      this.changes = [];
    }
    this.marks.push(...marks);
    if (!this.isAnswerStale) this.changes.push(...changes);
  }
}
