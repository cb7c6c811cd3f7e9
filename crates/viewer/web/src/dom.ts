/** Small helpers for the page. Strings always become text, never markup. */

type Child = Node | string | null | false;

export function make<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]> = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children.filter((child) => child !== null && child !== false));
  return element;
}

export function tinted<Target extends HTMLElement>(element: Target, colour: string): Target {
  element.style.color = colour;
  return element;
}

export function find(id: string): HTMLElement;
export function find<Kind extends HTMLElement>(id: string, kind: new () => Kind): Kind;
export function find(id: string, kind: new () => HTMLElement = HTMLElement): HTMLElement {
  const element = document.getElementById(id);
  if (!(element instanceof kind)) throw new Error(`the page has no ${kind.name} #${id}`);
  return element;
}

export function checkbox(label: Child, checked: boolean, change: (checked: boolean) => void): HTMLElement {
  const box = make("input", { type: "checkbox", checked, onchange: () => change(box.checked) });
  return make("label", {}, box, label);
}

export function press(button: Element, isPressed: boolean): void {
  button.setAttribute("aria-pressed", String(isPressed));
}

let noticeTimer = 0;

/** Shows a line at the top for a few seconds. */
export function notify(text: string, isProblem = false): void {
  Object.assign(find("notice"), { textContent: text, className: isProblem ? "problem" : "" });
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(() => (find("notice").textContent = ""), 4000 + 50 * text.length);
}

export function clock(seconds: number): string {
  const tenths = Math.floor(seconds * 10 + 1e-3);
  return `${Math.floor(tenths / 600)}:${((tenths % 600) / 10).toFixed(1).padStart(4, "0")}`;
}
