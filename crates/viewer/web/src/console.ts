import type { Connection } from "./connection";
import { find, make, notify, press, tinted } from "./dom";
import type { Keyboard } from "./keyboard";

const LINES_KEPT = 300;
const PROBLEM_COLOUR = "#ff7b72";
const NOT_SENT = "fragmind is not answering, so the command was not sent.";

/** The console, and every other answer from fragmind. */
export function setUpConsole(connection: Connection, keyboard: Keyboard): void {
  const [panel, log, line] = [find("console"), find("console-log"), find("console-line", HTMLInputElement)];
  const history: string[] = [];
  let recalled = 0;

  const print = (text: string, colour: string): void => {
    log.append(tinted(make("div", {}, text), colour));
    if (log.children.length > LINES_KEPT) log.firstChild?.remove();
    log.scrollTop = log.scrollHeight;
  };
  const toggle = (): void => {
    panel.hidden = !panel.hidden;
    press(find("show-console"), !panel.hidden);
    if (panel.hidden) line.blur();
    else line.focus();
  };
  connection.on("reply", (reply) => {
    print(reply.text, reply.problem ? PROBLEM_COLOUR : "");
    if (!reply.console) notify(reply.text, reply.problem);
  });
  line.onkeydown = (event) => {
    if (event.code === "Backquote" || event.key === "Escape") toggle();
    else if (event.key === "Enter" && !connection.isOpen) print(NOT_SENT, PROBLEM_COLOUR);
    else if (event.key === "Enter") {
      print(`> ${line.value}`, "#ffc857");
      connection.send({ do: "console", text: line.value });
      [recalled, line.value] = [history.push(line.value), ""];
    } else if (event.key === "ArrowUp" || event.key === "ArrowDown") {
      recalled = Math.max(0, Math.min(history.length, recalled + (event.key === "ArrowUp" ? -1 : 1)));
      line.value = history[recalled] ?? "";
    } else return;
    event.preventDefault();
  };
  find("show-console").onclick = toggle;
  keyboard.bind({ Backquote: toggle });
}
