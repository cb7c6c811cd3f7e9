/** Puts the match's events into words, for the feed and the list of events. */
import { playerColour } from "./colours";
import { createElement, withColour } from "./dom";
import type { Match } from "./match";
import type { MatchEvent } from "./protocol";

export type ToldEvent = Exclude<MatchEvent, { kind: "rewind" | "behaviour" }>;

interface Phrase {
  text: string;
  kind: "name" | "detail" | "words";
}

export function eventText(event: ToldEvent): string {
  return phrasesOf(event)
    .map(({ text }) => text)
    .join("");
}

/** Returns the event's text with the players' names in their colours. */
export function eventNodes(event: ToldEvent, match: Match): (Node | string)[] {
  return phrasesOf(event).map(({ text, kind }) => {
    if (kind === "words") return text;
    if (kind === "detail") return createElement("small", {}, text);
    const player = match.playerNamed(text);
    return withColour(createElement("b", {}, text), player ? playerColour(player) : "");
  });
}

function phrasesOf(event: ToldEvent): Phrase[] {
  const name = (text: string): Phrase => ({ text, kind: "name" });
  const words = (text: string): Phrase => ({ text, kind: "words" });
  switch (event.kind) {
    case "kill": {
      const cause: Phrase = { text: ` ${event.cause}`, kind: "detail" };
      if (event.killer === null) return [name(event.victim), words(" died"), cause];
      return [name(event.killer), words(" killed "), name(event.victim), cause];
    }
    case "chat":
      return [name(event.name), words(`: ${event.text}`)];
    case "voice":
      return [name(event.name), words(` calls “${event.text}”`)];
    case "news":
      return [words(event.text)];
    case "stuck":
      return [name(event.name), words(" is stuck")];
    default:
      // A recording may hold kinds of event that this page does not know.
      return [];
  }
}
