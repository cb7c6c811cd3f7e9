/** Keeps this tab's waypoints in step with fragmind's. */
import type { Connection } from "../connection";
import { notify } from "../dom";
import type { Change, Messages, Plan } from "../protocol";
import { syncNavpointTargets } from "./plan";

const OFFLINE = "fragmind is not answering, so the waypoints cannot be edited now.";
const REVISION_RANDOM_WORDS = 2;

/** A change that has been sent, and that fragmind has not yet confirmed. */
interface PendingChange {
  revision: string;
  kind: Change["kind"];
}

/**
 * This tab's copy of the waypoints. fragmind holds the original and its undo history, and all tabs
 * share those.
 *
 * An edit shows at once and is confirmed later. Every change names the revision that it was made
 * on, so that fragmind can refuse one that would overwrite a change which this tab had not seen.
 */
export class SharedPlan {
  /** The editor changes this in place, and then calls `commit`. */
  plan: Plan = { layout: "pathways", points: [] };
  isOnline = false;
  /** The connection was lost while changes were pending. */
  hasUnconfirmedChanges = false;
  /** The revision that `plan` shows. */
  private revision = "";
  private committedJson = "";
  private confirmed?: Messages["plan"];
  private pending: PendingChange[] = [];

  constructor(
    private readonly connection: Connection,
    private readonly onChange: () => void,
  ) {
    connection.on("plan", (message) => this.receive(message));
    connection.on("refusal", (refusal) => this.receiveRefusal(refusal));
    connection.on("disconnected", () => this.goOffline());
  }

  get hasPendingChanges(): boolean {
    return this.pending.length > 0;
  }

  /** Returns whether edits can reach fragmind, and tells the user if they cannot. */
  requireOnline(): boolean {
    if (!this.isOnline) notify(OFFLINE, true);
    return this.isOnline;
  }

  /** Makes whatever has been done to `plan` one step of the undo history. */
  commit(): void {
    if (!this.requireOnline()) {
      this.showConfirmed();
      return;
    }
    syncNavpointTargets(this.plan);
    const json = JSON.stringify(this.plan);
    if (json !== this.committedJson) {
      this.committedJson = json;
      this.revision = this.send({ kind: "edit", plan: this.plan }, this.revision);
    }
    this.onChange();
  }

  /**
   * Asks for a change that fragmind works out, such as Undo. It may follow others that are still
   * pending.
   */
  request(change: Exclude<Change, { kind: "edit" }>): void {
    if (!this.requireOnline()) return;
    const base = this.pending.at(-1)?.revision ?? this.revision;
    this.send(change, base);
    this.onChange();
  }

  /** Returns the revision that the change makes. */
  private send(change: Change, base: string): string {
    const revision = crypto.getRandomValues(new Uint32Array(REVISION_RANDOM_WORDS)).join("-");
    this.pending.push({ revision, kind: change.kind });
    this.connection.send({ do: "change", base, revision, change });
    return revision;
  }

  private receive(message: Messages["plan"]): void {
    this.isOnline = true;
    this.hasUnconfirmedChanges = false;
    this.confirmed = message;
    const index = this.pending.findIndex(({ revision }) => revision === message.revision);
    const ownChange = this.pending[index];
    // After someone else's change fragmind refuses all that is pending here, and says so.
    this.pending = ownChange ? this.pending.slice(index + 1) : [];
    if (ownChange?.kind === "edit") this.onChange();
    else this.showConfirmed();
  }

  private receiveRefusal({ revision, text }: Messages["refusal"]): void {
    if (text !== null) notify(text, true);
    if (!this.pending.some((change) => change.revision === revision)) return;
    this.pending = [];
    this.showConfirmed();
  }

  private goOffline(): void {
    if (!this.isOnline) return;
    this.isOnline = false;
    this.hasUnconfirmedChanges = this.hasPendingChanges;
    this.pending = [];
    this.showConfirmed();
  }

  private showConfirmed(): void {
    if (!this.confirmed) return;
    this.plan = structuredClone(this.confirmed.plan);
    syncNavpointTargets(this.plan);
    this.committedJson = JSON.stringify(this.plan);
    this.revision = this.confirmed.revision;
    this.onChange();
  }
}
