/** A list that folds away, with a box that narrows it to the rows which hold all the typed words. */
import { byId, createElement, replaceChildrenIfChanged, rowButton } from "./dom";

const MAX_ROWS = 100;

interface RowSource<Item> {
  /** The search looks at this text. */
  text(item: Item): string;
  content(item: Item): (Node | string)[];
  choose(item: Item): void;
}

export class SearchableList<Item> {
  private readonly panel: HTMLDetailsElement;
  private readonly search: HTMLInputElement;
  private items: Item[] = [];

  /** The page has the elements `id`, `id-count`, `id-search` and `id-list`. */
  constructor(
    private readonly id: string,
    private readonly source: RowSource<Item>,
  ) {
    this.panel = byId(id, HTMLDetailsElement);
    this.search = byId(`${id}-search`, HTMLInputElement);
    this.panel.ontoggle = () => this.redraw();
    this.search.oninput = () => this.redraw();
  }

  show(items: Item[]): void {
    this.items = items;
    byId(`${this.id}-count`).textContent = String(items.length);
    this.redraw();
  }

  /** Rows that moved under the pointer would be hard to click, so a growing list waits meanwhile. */
  get isPointedAt(): boolean {
    return byId(`${this.id}-list`).matches(":hover");
  }

  private redraw(): void {
    if (!this.panel.open) return;
    const found = this.findItems();
    const rows = found.slice(0, MAX_ROWS).map((item) => {
      const row = rowButton(() => this.source.choose(item), ...this.source.content(item));
      row.dataset.key = this.source.text(item);
      return row;
    });
    if (found.length > MAX_ROWS) {
      rows.push(remark(`${found.length - MAX_ROWS} more; search to find them.`));
    }
    if (found.length === 0) rows.push(remark("Nothing found."));
    replaceChildrenIfChanged(byId(`${this.id}-list`), rows);
  }

  /** The items that hold the words as they were typed come before those with another order. */
  private findItems(): Item[] {
    const phrase = this.search.value.trim().toLowerCase();
    const words = phrase.split(/\s+/);
    const exact: Item[] = [];
    const loose: Item[] = [];
    for (const item of this.items) {
      const text = this.source.text(item).toLowerCase();
      if (text.includes(phrase)) exact.push(item);
      else if (words.every((word) => text.includes(word))) loose.push(item);
    }
    return [...exact, ...loose];
  }
}

function remark(text: string): HTMLElement {
  return createElement("li", { className: "dim" }, text);
}
