/** Keys by where they are on the keyboard. Whoever listens last is asked first, and returns true to keep a key. */
export class Keyboard {
  private readonly down = new Set<string>();
  private readonly listeners: ((event: KeyboardEvent) => boolean)[] = [];

  constructor() {
    addEventListener("keydown", (event) => {
      if (isTyping(event) || document.querySelector("dialog[open]")) return;
      if (!event.ctrlKey && !event.metaKey) this.down.add(event.code);
      if (this.listeners.some((listener) => listener(event))) event.preventDefault();
    });
    addEventListener("keyup", (event) => this.down.delete(event.code));
    addEventListener("blur", () => this.down.clear());
    // A button or menu that kept the focus would take the next Space for itself.
    addEventListener("click", ({ target, detail }) => {
      if (detail > 0 && target instanceof HTMLElement && target.matches("button, [type=checkbox]")) target.blur();
    });
    addEventListener("change", ({ target }) => {
      if (target instanceof HTMLSelectElement) target.blur();
    });
  }

  listen(listener: (event: KeyboardEvent) => boolean): void {
    this.listeners.unshift(listener);
  }

  /** Keys are named like `KeyR` or `Ctrl+Shift+KeyZ`. Their actions apply only while `isActive`. */
  bind(actions: Record<string, () => void>, isActive = (): boolean => true): void {
    this.listen((event) => {
      const prefix = event.ctrlKey || event.metaKey ? (event.shiftKey ? "Ctrl+Shift+" : "Ctrl+") : "";
      const action = isActive() && !event.altKey ? actions[prefix + event.code] : undefined;
      action?.();
      return action !== undefined;
    });
  }

  isDown(code: string): boolean {
    return this.down.has(code);
  }

  axis(plus: string, minus: string): number {
    return Number(this.isDown(plus)) - Number(this.isDown(minus));
  }
}

function isTyping({ target }: KeyboardEvent): boolean {
  return target instanceof HTMLInputElement && ["text", "number"].includes(target.type);
}
