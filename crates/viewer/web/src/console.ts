/** The console panel. It logs every reply from fragmind, and shows some as notices too. */
import { MathUtils } from "three";
import type { Connection } from "./connection";
import { byId, createElement, notify, setPressed, withColour } from "./dom";
import type { Keyboard } from "./keyboard";

const MAX_LOG_LINES = 300;
const DEFAULT_COLOUR = "";
const PROBLEM_COLOUR = "#ff7b72";
const ECHO_COLOUR = "#ffc857";
const NOT_SENT = "fragmind is not answering, so the command was not sent.";

export class ConsolePanel {
  private readonly panel = byId("console");
  private readonly log = byId("console-log");
  private readonly input = byId("console-line", HTMLInputElement);
  private readonly history: string[] = [];
  /** This is the length of `history` while a new line is being typed. */
  private historyIndex = 0;

  constructor(
    private readonly connection: Connection,
    keyboard: Keyboard,
  ) {
    connection.on("reply", (reply) => {
      this.print(reply.text, reply.problem ? PROBLEM_COLOUR : DEFAULT_COLOUR);
      const wouldBeMissed = reply.problem && this.panel.hidden;
      if (!reply.console || wouldBeMissed) notify(reply.text, reply.problem);
    });
    this.input.onkeydown = (event) => this.onKey(event);
    byId("show-console").onclick = () => this.toggle();
    keyboard.bind({ Backquote: () => this.toggle() });
  }

  private onKey(event: KeyboardEvent): void {
    if (event.code === "Backquote" || event.key === "Escape") this.toggle();
    else if (event.key === "Enter") this.submit();
    else if (event.key === "ArrowUp") this.recall(-1);
    else if (event.key === "ArrowDown") this.recall(1);
    else return;
    event.preventDefault();
  }

  private toggle(): void {
    this.panel.hidden = !this.panel.hidden;
    setPressed(byId("show-console"), !this.panel.hidden);
    if (this.panel.hidden) this.input.blur();
    else this.input.focus();
  }

  private submit(): void {
    if (!this.connection.isOpen) {
      this.print(NOT_SENT, PROBLEM_COLOUR);
      return;
    }
    const text = this.input.value;
    this.print(`> ${text}`, ECHO_COLOUR);
    this.connection.send({ do: "console", text });
    this.history.push(text);
    this.historyIndex = this.history.length;
    this.input.value = "";
  }

  private recall(offset: number): void {
    this.historyIndex = MathUtils.clamp(this.historyIndex + offset, 0, this.history.length);
    this.input.value = this.history[this.historyIndex] ?? "";
  }

  private print(text: string, colour: string): void {
    this.log.append(withColour(createElement("div", {}, text), colour));
    if (this.log.children.length > MAX_LOG_LINES) this.log.firstChild?.remove();
    this.log.scrollTop = this.log.scrollHeight;
  }
}
