/** The strip under the scrubber: a mark for each event, and a band of the selected bot's behaviours. */
import { byId, formatClock } from "./dom";
import { eventText } from "./event-text";
import { FULL_TURN_DEGREES } from "./geometry";
import type { History } from "./history";
import type { Match } from "./match";
import type { MarkedEvent, Session } from "./protocol";

/** Each kind of mark has a row, so that the many kills do not bury the rest. Sizes are in pixels. */
const MARK_ROWS: Record<MarkedEvent["kind"], { colour: string; top: number; height: number }> = {
  news: { colour: "#ffc857", top: 0, height: 6 },
  stuck: { colour: "#c77dff", top: 0, height: 16 },
  kill: { colour: "#ff7b72", top: 8, height: 8 },
};
const MARK_WIDTH = 2;
const BAND = { top: 18, height: 7 };
const HOVER_RADIUS_PIXELS = 4;
const HASH_FACTOR = 31;

export class Timeline {
  private readonly canvas = byId("timeline", HTMLCanvasElement);
  private drawnState = "";

  constructor(
    private readonly match: Match,
    private readonly history: History,
  ) {
    const scrubber = byId("scrubber");
    scrubber.onpointermove = ({ offsetX }) => {
      scrubber.title = this.describePixel(offsetX);
    };
  }

  refresh(): void {
    const { session } = this.match;
    if (!session) return;
    const { marks, changes } = this.history;
    const { clientWidth, clientHeight } = this.canvas;
    const state = [session.end, marks.length, changes.length, this.match.selectedId, clientWidth];
    if (state.join() === this.drawnState) return;
    this.drawnState = state.join();

    // Setting the size clears the canvas.
    this.canvas.width = clientWidth;
    this.canvas.height = clientHeight;
    const context = this.canvas.getContext("2d");
    if (!context) return;
    for (const { seconds, event } of marks) {
      const { colour, top, height } = MARK_ROWS[event.kind];
      context.fillStyle = colour;
      context.fillRect(this.pixelAt(seconds, session) - MARK_WIDTH / 2, top, MARK_WIDTH, height);
    }
    for (const [index, { seconds, event }] of changes.entries()) {
      const left = this.pixelAt(seconds, session);
      const right = this.pixelAt(changes[index + 1]?.seconds ?? session.end, session);
      context.fillStyle = behaviourColour(event.to);
      context.fillRect(left, BAND.top, right - left, BAND.height);
    }
  }

  private pixelAt(seconds: number, { start, end }: Session): number {
    return (this.canvas.clientWidth * (seconds - start)) / (end - start);
  }

  private describePixel(pixel: number): string {
    const { session } = this.match;
    if (!session) return "";
    const { start, end } = session;
    const time = start + ((end - start) * pixel) / this.canvas.clientWidth;
    const behaviour = this.history.changes.findLast(({ seconds }) => seconds <= time)?.event.to;
    const nearMarks = this.history.marks.filter(
      ({ seconds }) => Math.abs(this.pixelAt(seconds, session) - pixel) <= HOVER_RADIUS_PIXELS,
    );
    // On a server, the game had been running before the timeline began.
    const gameTime = Math.max(0, time + this.match.time - session.position);
    const heading = `${formatClock(gameTime)} ${behaviour ?? ""}`;
    return [heading, ...nearMarks.map(({ event }) => eventText(event))].join("\n");
  }
}

/** Any brain may name new behaviours, so the colour comes from the name. */
export function behaviourColour(name: string): string {
  let hue = 0;
  for (const letter of name) hue = (hue * HASH_FACTOR + letter.charCodeAt(0)) % FULL_TURN_DEGREES;
  return `hsl(${hue} 70% 68%)`;
}
