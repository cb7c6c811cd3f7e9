/** Says whether the map is playable, and lists all that is wrong with it. A click flies there. */
import { SEVERITY_COLOURS } from "./colours";
import type { Connection } from "./connection";
import { byId, createElement, withColour } from "./dom";
import { gravestFirst } from "./editor/findings";
import type { Finding, Layout, Vec3 } from "./protocol";
import { SearchableList } from "./searchable-list";

interface Problem {
  severity: Finding["severity"];
  subject: string;
  reason: string;
  place?: Vec3;
}

export class ProblemList {
  private readonly list: SearchableList<Problem>;
  private layout?: Layout;
  private liveFindings?: Finding[];

  constructor(connection: Connection, flyTo: (place: Vec3) => void) {
    this.list = new SearchableList<Problem>("problems", {
      text: ({ subject, reason, place }) => `${subject}: ${reason} ${place?.join(" ") ?? ""}`,
      content: ({ severity, subject, reason }) => [
        withColour(createElement("b", {}, subject), SEVERITY_COLOURS[severity]),
        `: ${reason}`,
      ],
      choose: ({ place }) => {
        if (place) flyTo(place);
      },
    });
    connection.on("layout", (layout) => {
      const isFirstLayout = !this.layout;
      this.layout = layout;
      if (isFirstLayout) byId("problems", HTMLDetailsElement).open = problemsOf(layout).length > 0;
      this.refresh();
    });
    connection.on("lint", ({ findings }) => {
      this.liveFindings = findings;
      this.refresh();
    });
  }

  private refresh(): void {
    if (!this.layout) return;
    const { verdict } = this.layout;
    const headline = byId("playable");
    headline.textContent = describeVerdict(verdict);
    headline.className = verdict?.playable === false ? "problem" : "";

    const findings = this.liveFindings ?? verdict?.findings ?? [];
    const problems = [...problemsOf(this.layout), ...findings.map(problemFromFinding)];
    this.list.show(gravestFirst(problems));
  }
}

function describeVerdict(verdict: Layout["verdict"]): string {
  if (!verdict) return "not judged";
  return verdict.playable ? "playable" : "not playable";
}

function problemsOf({ verdict, pickups }: Layout): Problem[] {
  const problems: Problem[] = [];
  for (const { kind, message, origin } of verdict?.problems ?? []) {
    problems.push({ severity: "error", subject: kind, reason: message, place: origin });
  }
  for (const { name, problem, at } of pickups) {
    if (problem === null) continue;
    problems.push({
      severity: "warning",
      subject: `${name} is unreachable`,
      reason: problem,
      place: at,
    });
  }
  for (const fault of verdict?.faults ?? []) {
    problems.push({ severity: "warning", subject: "level", reason: fault });
  }
  return problems;
}

function problemFromFinding({ severity, kind, name, message, remedy, at }: Finding): Problem {
  return { severity, subject: `${kind} ${name}`, reason: `${message}. ${remedy}`, place: at };
}
