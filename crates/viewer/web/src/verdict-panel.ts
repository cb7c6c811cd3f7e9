/** The panel that says whether the map is playable, and lists its problems. */
import { byId, createElement } from "./dom";
import type { Vec3, Verdict } from "./protocol";

/** Fills the panel, or hides it if there is no verdict. A click on a problem calls `show`. */
export function showVerdict(
  verdict: Verdict | null | undefined,
  show: (place: Vec3) => void,
): void {
  byId("verdict").hidden = !verdict;
  if (!verdict) return;

  const headline = byId("playable");
  headline.textContent = verdict.playable ? "playable" : "not playable";
  headline.className = verdict.playable ? "" : "problem";
  const rows = verdict.problems.map(({ kind, origin, message }) => {
    const row = createElement("li");
    row.textContent = `${kind}: ${message}`;
    row.onclick = () => show(origin);
    return row;
  });
  byId("problems").replaceChildren(...rows);
}
