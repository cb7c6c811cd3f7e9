import type { Connection } from "./connection";
import { find, make, press } from "./dom";
import type { Keyboard } from "./keyboard";
import type { Session } from "./protocol";

const SPEEDS = [0.1, 0.25, 0.5, 1, 2, 4, 8, 16];

/** Pause, step and speed, and the scrubber of a recording. */
export function setUpTransport(connection: Connection, keyboard: Keyboard): void {
  const [speeds, scrubber] = [find("speed", HTMLSelectElement), find("scrubber", HTMLInputElement)];
  let session: Session | undefined;
  connection.on("session", (next) => {
    if (next.speed !== session?.speed) speeds.value = String(next.speed);
    session = next;
    document.body.dataset.source = next.source;
    press(find("pause"), next.paused);
    find("pause").textContent = next.paused ? "Resume" : "Pause";
    if (!next.position) return;
    scrubber.max = String(next.position[1]);
    if (!scrubber.matches(":active")) scrubber.value = String(next.position[0]);
  });

  const pause = (): void => connection.send({ do: "pause", paused: !session?.paused });
  const step = (back: boolean) => (): void => connection.send({ do: "step", back });
  const shift = (by: number) => (): void => {
    const speed = SPEEDS[speeds.selectedIndex + by];
    if (speed) connection.send({ do: "speed", speed });
  };
  speeds.append(...SPEEDS.map((speed) => make("option", { value: String(speed) }, `${speed}×`)));
  speeds.onchange = shift(0);
  scrubber.oninput = () => connection.send({ do: "seek", seconds: scrubber.valueAsNumber });
  [find("pause").onclick, find("step").onclick, find("step-back").onclick] = [pause, step(false), step(true)];
  keyboard.bind({
    Space: pause,
    Period: step(false),
    Comma: step(true),
    BracketLeft: shift(-1),
    BracketRight: shift(1),
  });
}
