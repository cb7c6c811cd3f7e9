/** The list of kills, news and stuck bots. A click goes to the moment, and follows the player. */
import type { Connection } from "./connection";
import { createElement, formatClock } from "./dom";
import { eventNodes, eventText } from "./event-text";
import type { History } from "./history";
import type { Match } from "./match";
import type { MarkedEvent, Snapshot, Timed } from "./protocol";
import type { CameraController } from "./scene/camera-controller";
import { SearchableList } from "./searchable-list";

/** The jump lands this long before a kill, while the victim can still be inspected. */
const KILL_LEAD_SECONDS = 0.2;
/** A snapshot within this time of an event is the answer to the jump there. */
const ARRIVAL_TOLERANCE_SECONDS = 1;

export class EventList {
  private readonly list = new SearchableList<Timed<MarkedEvent>>("events", {
    text: ({ event }) => `${formatClock(event.t)} ${eventText(event)}`,
    content: ({ event }) => [
      createElement("small", {}, `${formatClock(event.t)} `),
      ...eventNodes(event, this.match),
    ],
    choose: (mark) => this.goTo(mark),
  });
  private newestListed?: Timed<MarkedEvent>;
  /** The jump to this event has been asked for. */
  private awaited?: MarkedEvent;

  constructor(
    private readonly connection: Connection,
    private readonly match: Match,
    private readonly history: History,
    private readonly cameraController: CameraController,
  ) {
    connection.on("snapshot", (snapshot) => this.receiveSnapshot(snapshot));
  }

  refresh(): void {
    const newest = this.history.marks.at(-1);
    if (newest === this.newestListed || this.list.isPointedAt) return;
    this.newestListed = newest;
    this.list.show(this.history.marks.toReversed());
  }

  private goTo({ seconds, event }: Timed<MarkedEvent>): void {
    const leadSeconds = event.kind === "kill" ? KILL_LEAD_SECONDS : 0;
    this.connection.send({ do: "pause", paused: true });
    this.connection.send({ do: "seek", seconds: seconds - leadSeconds });
    this.awaited = event;
    // No snapshot comes if the match is at that moment already.
    if (this.match.snapshot) this.receiveSnapshot(this.match.snapshot);
  }

  /** Events name their players, and which player has a name is known only after the jump. */
  private receiveSnapshot(snapshot: Snapshot): void {
    const event = this.awaited;
    if (!event || Math.abs(snapshot.t - event.t) > ARRIVAL_TOLERANCE_SECONDS) return;
    this.awaited = undefined;
    if (event.kind === "news") return;
    const player = this.match.playerNamed(event.kind === "kill" ? event.victim : event.name);
    if (player) this.cameraController.follow(player.id);
  }
}
