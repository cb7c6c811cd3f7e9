/** Small helpers for the page. Strings always become text, never markup. */

const NOTICE_MILLISECONDS = 4000;
const NOTICE_MILLISECONDS_PER_CHARACTER = 50;
const TENTHS_PER_SECOND = 10;
const TENTHS_PER_MINUTE = 600;
/** This keeps a time that is a rounding error short of a tenth from being rounded down. */
const ROUNDING_TOLERANCE_TENTHS = 1e-3;

/** A child that is `null` or `false` is left out. */
type Child = Node | string | null | false;

export function createElement<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]> = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children.filter((child) => child !== null && child !== false));
  return element;
}

export function withColour<Target extends HTMLElement>(element: Target, colour: string): Target {
  element.style.color = colour;
  return element;
}

export function colouredSpan(text: string, colour: string): HTMLElement {
  return withColour(createElement("span", {}, text), colour);
}

/** Returns an element of the page. Throws if it is missing or of another kind. */
export function byId(id: string): HTMLElement;
export function byId<Kind extends HTMLElement>(id: string, kind: new () => Kind): Kind;
export function byId(id: string, kind: new () => HTMLElement = HTMLElement): HTMLElement {
  const element = document.getElementById(id);
  if (!(element instanceof kind)) throw new Error(`the page has no ${kind.name} #${id}`);
  return element;
}

export function createCheckbox(
  label: Child,
  checked: boolean,
  onChange: (checked: boolean) => void,
): HTMLElement {
  const box = createElement("input", { type: "checkbox", checked });
  box.onchange = () => onChange(box.checked);
  return createElement("label", {}, box, label);
}

export function setPressed(button: Element, isPressed: boolean): void {
  button.setAttribute("aria-pressed", String(isPressed));
}

/** Returns a row of a list, which the mouse and the keyboard can both choose. */
export function rowButton(onclick: () => void, ...children: Child[]): HTMLElement {
  const button = createElement("button", { className: "row", onclick }, ...children);
  return createElement("li", {}, button);
}

/**
 * Replaces an element's children, unless the new ones are the same, so that hovering survives. The
 * focus passes to the button in the new child with the same `data-key`.
 */
export function replaceChildrenIfChanged(parent: HTMLElement, children: HTMLElement[]): void {
  const isSame =
    parent.children.length === children.length &&
    children.every((child, index) => child.isEqualNode(parent.children[index] ?? null));
  if (isSame) return;
  const focusedKey = parent.querySelector<HTMLElement>("[data-key]:focus-within")?.dataset.key;
  parent.replaceChildren(...children);
  if (focusedKey === undefined) return;
  const successor = children.find((child) => child.dataset.key === focusedKey);
  successor?.querySelector("button")?.focus();
}

let noticeTimer = 0;

/** Shows a line at the top for a few seconds. */
export function notify(text: string, isProblem: boolean = false): void {
  const notice = byId("notice");
  notice.textContent = text;
  notice.className = isProblem ? "problem" : "";
  clearTimeout(noticeTimer);
  const milliseconds = NOTICE_MILLISECONDS + NOTICE_MILLISECONDS_PER_CHARACTER * text.length;
  noticeTimer = setTimeout(() => notice.replaceChildren(), milliseconds);
}

export function notifyProblem(text: string): void {
  notify(text, true);
}

/** Formats a time like `1:05.3`. */
export function formatClock(seconds: number): string {
  const tenths = Math.floor(seconds * TENTHS_PER_SECOND + ROUNDING_TOLERANCE_TENTHS);
  const minutes = Math.floor(tenths / TENTHS_PER_MINUTE);
  const secondsOfMinute = (tenths % TENTHS_PER_MINUTE) / TENTHS_PER_SECOND;
  return `${minutes}:${secondsOfMinute.toFixed(1).padStart("00.0".length, "0")}`;
}
