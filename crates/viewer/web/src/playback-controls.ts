/** Pause, step, speed and the scrubber. */
import type { Connection } from "./connection";
import { byId, createElement, formatClock, setPressed } from "./dom";
import type { Keyboard } from "./keyboard";
import type { Session } from "./protocol";

const SPEEDS = [0.1, 0.25, 0.5, 1, 2, 4, 8, 16];

export class PlaybackControls {
  private readonly pauseButton = byId("pause");
  private readonly speedMenu = byId("speed", HTMLSelectElement);
  private readonly scrubber = byId("scrubber", HTMLInputElement);
  private session?: Session;

  constructor(
    private readonly connection: Connection,
    keyboard: Keyboard,
  ) {
    connection.on("session", (session) => this.show(session));
    for (const speed of SPEEDS) {
      this.speedMenu.append(createElement("option", { value: String(speed) }, `${speed}×`));
    }

    const togglePause = (): void => connection.send({ do: "pause", paused: !this.session?.paused });
    const stepForward = (): void => connection.send({ do: "step", back: false });
    const stepBack = (): void => connection.send({ do: "step", back: true });
    this.pauseButton.onclick = togglePause;
    byId("step").onclick = stepForward;
    byId("step-back").onclick = stepBack;
    byId("to-present").onclick = () => {
      connection.send({ do: "pause", paused: false });
      connection.send({ do: "seek", seconds: Number.MAX_SAFE_INTEGER });
    };
    this.speedMenu.onchange = () => this.requestSpeed(this.speedMenu.selectedIndex);
    this.scrubber.oninput = () =>
      connection.send({ do: "seek", seconds: this.scrubber.valueAsNumber });
    keyboard.bind({
      Space: togglePause,
      Period: stepForward,
      Comma: stepBack,
      BracketLeft: () => this.requestSpeed(this.speedMenu.selectedIndex - 1),
      BracketRight: () => this.requestSpeed(this.speedMenu.selectedIndex + 1),
    });
  }

  private requestSpeed(index: number): void {
    const speed = SPEEDS[index];
    if (speed) this.connection.send({ do: "speed", speed });
  }

  private show(session: Session): void {
    if (session.speed !== this.session?.speed) this.speedMenu.value = String(session.speed);
    this.session = session;
    document.body.dataset.source = session.source;
    setPressed(this.pauseButton, session.paused);
    this.pauseButton.textContent = session.paused ? "Resume" : "Pause";
    byId("to-present").hidden = session.source === "replay" || !session.is_in_past;
    byId("length").textContent = formatClock(session.end);
    this.scrubber.min = String(session.start);
    this.scrubber.max = String(session.end);
    const isBeingDragged = this.scrubber.matches(":active");
    if (!isBeingDragged) this.scrubber.value = String(session.position);
  }
}
