/** These keys move between controls, work them or edit their text. */
const FORM_KEYS = /^(Tab|Backspace|Delete|Space|Enter|NumpadEnter)$/;

/** Keys by where they are on the keyboard. Whoever listens last is asked first, and returns true to keep a key. */
export class Keyboard {
  private readonly down = new Set<string>();
  private readonly listeners: ((event: KeyboardEvent) => boolean)[] = [];

  constructor() {
    addEventListener("keydown", (event) => {
      if (belongsToControl(event) || document.querySelector("dialog[open]")) return;
      if (!event.ctrlKey && !event.metaKey) this.down.add(event.code);
      if (this.listeners.some((listener) => listener(event))) event.preventDefault();
    });
    addEventListener("keyup", (event) => this.down.delete(event.code));
    addEventListener("blur", () => this.down.clear());
    // A button or menu that kept the focus would take the next Space for itself.
    const releaseClicked = ({ target, detail }: MouseEvent): void => {
      const isByMouse = detail > 0;
      if (isByMouse && target instanceof HTMLElement && target.matches("button, [type=checkbox]")) releaseFocus(target);
    };
    // This comes before the button's own action, or a dialog that it opens would hand the focus back to it.
    addEventListener("click", releaseClicked, { capture: true });
    addEventListener("change", ({ target }) => {
      if (target instanceof HTMLSelectElement) releaseFocus(target);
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

/** The fields of a form keep the focus, so that Tab leads on from them. */
function releaseFocus(control: HTMLElement): void {
  if (!control.matches(".form :is(input, select)")) control.blur();
}

/** Whether a key is meant for the control that has the focus, and so is no shortcut. */
function belongsToControl({ target, code, ctrlKey, metaKey }: KeyboardEvent): boolean {
  if (!(target instanceof HTMLElement) || !target.matches("button, select, input:not([type=range])")) return false;
  if (ctrlKey || metaKey) return false;
  const takesText = !target.matches("button, [type=checkbox]");
  return takesText || FORM_KEYS.test(code);
}
