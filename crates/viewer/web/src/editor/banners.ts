/**
 * What the user must see even while the editor is closed: edits to recover, and edits that are at
 * risk.
 */
import type { Connection } from "../connection";
import { byId, createElement } from "../dom";
import type { EditorStatus, RecoveryOffer } from "../protocol";
import type { SharedPlan } from "./shared-plan";

const MILLISECONDS_PER_SECOND = 1000;

export class Banners {
  private status?: EditorStatus;
  private offersJson = "";

  constructor(
    private readonly connection: Connection,
    private readonly shared: SharedPlan,
  ) {
    connection.on("editor", (status) => {
      this.status = status;
      this.refresh();
    });
    addEventListener("beforeunload", (event) => {
      if (shared.hasPendingChanges || this.status?.autosave_problem) event.preventDefault();
    });
  }

  refresh(): void {
    const { status, shared } = this;
    if (!status) return;
    byId("edit-warning").textContent = shared.isOnline
      ? status.autosave_problem
      : this.describeOffline(status);
    const offers = shared.isOnline ? status.offers : [];
    const json = JSON.stringify(offers);
    // A button that is replaced between press and release loses the click.
    if (json === this.offersJson) return;
    this.offersJson = json;
    byId("offers").replaceChildren(...offers.map((offer) => this.offerRow(offer)));
  }

  private describeOffline(status: EditorStatus): string {
    const sentences = ["fragmind is not answering, so editing is paused."];
    if (status.autosave_file) sentences.push(`Unsaved edits are kept in ${status.autosave_file}.`);
    if (status.autosave_problem) sentences.push(status.autosave_problem);
    if (this.shared.hasUnconfirmedChanges) {
      sentences.push("Your last edit may not have reached it.");
    }
    return sentences.join(" ");
  }

  private offerRow(offer: RecoveryOffer): HTMLElement {
    const written = new Date(offer.written_at * MILLISECONDS_PER_SECOND).toLocaleString();
    const points = offer.points === 1 ? "1 point" : `${offer.points} points`;
    const caution = offer.is_older_than_file ? " The file in use has been written since." : "";
    const restore = (): void => this.shared.request({ kind: "recover", offer: offer.id });
    const discard = (): void => this.connection.send({ do: "discard", offer: offer.id });
    const restoreButton = createElement("button", { onclick: restore }, "Restore");
    const discardButton = createElement("button", { onclick: discard }, "Discard");
    return createElement(
      "section",
      {},
      createElement("p", {}, `Waypoint edits of ${written} were not saved (${points}).${caution}`),
      createElement("small", {}, offer.file),
      createElement("nav", {}, restoreButton, discardButton),
    );
  }
}
