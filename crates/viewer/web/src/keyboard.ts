/** Shortcuts and held keys. Keys are named by where they are on the keyboard, as in `KeyW`. */

/** These keys move between controls, work them or edit their text. */
const FORM_KEYS = /^(Tab|Backspace|Delete|Space|Enter|NumpadEnter)$/;

/** A listener returns true if it has handled the key, which no other is then offered. */
type KeyListener = (event: KeyboardEvent) => boolean;

export class Keyboard {
  private readonly heldKeys = new Set<string>();
  private readonly listeners: KeyListener[] = [];

  constructor() {
    addEventListener("keydown", (event) => this.onKeyDown(event));
    addEventListener("keyup", (event) => this.heldKeys.delete(event.code));
    addEventListener("blur", () => this.heldKeys.clear());
    // A button or menu that kept the focus would take the next Space for itself. This comes before
    // the button's own action, or a dialog that it opens would hand the focus back to it.
    addEventListener("click", releaseFocusAfterClick, { capture: true });
    // Esc leaves a search box, so that the shortcuts work again.
    addEventListener("keyup", ({ key, target }) => {
      if (key === "Escape" && target instanceof HTMLInputElement && target.type === "search") {
        target.blur();
      }
    });
    addEventListener("change", ({ target }) => {
      if (target instanceof HTMLSelectElement) releaseFocus(target);
    });
  }

  /** Adds a listener, which is offered each key before all earlier listeners. */
  listen(listener: KeyListener): void {
    this.listeners.unshift(listener);
  }

  /** Binds shortcuts such as `KeyR` or `Ctrl+Shift+KeyZ`, which apply only while `isActive`. */
  bind(actions: Record<string, () => void>, isActive: () => boolean = () => true): void {
    this.listen((event) => {
      if (!isActive() || event.altKey) return false;
      const action = actions[shortcutName(event)];
      if (!action) return false;
      action();
      return true;
    });
  }

  isDown(code: string): boolean {
    return this.heldKeys.has(code);
  }

  /** Returns 1, 0 or -1 for a pair of opposite keys. */
  axis(positiveCode: string, negativeCode: string): number {
    return Number(this.isDown(positiveCode)) - Number(this.isDown(negativeCode));
  }

  private onKeyDown(event: KeyboardEvent): void {
    if (belongsToControl(event) || document.querySelector("dialog[open]")) return;
    if (!hasCtrl(event)) this.heldKeys.add(event.code);
    for (const listener of this.listeners) {
      const isHandled = listener(event);
      if (isHandled) {
        event.preventDefault();
        return;
      }
    }
  }
}

/** Returns whether Ctrl is held, or Command on a Mac. */
export function hasCtrl(event: KeyboardEvent): boolean {
  return event.ctrlKey || event.metaKey;
}

/** Shift counts only together with Ctrl. */
function shortcutName(event: KeyboardEvent): string {
  if (!hasCtrl(event)) return event.code;
  return event.shiftKey ? `Ctrl+Shift+${event.code}` : `Ctrl+${event.code}`;
}

function releaseFocusAfterClick({ target, detail: clickCount }: MouseEvent): void {
  const isByMouse = clickCount > 0;
  if (
    isByMouse &&
    target instanceof HTMLElement &&
    target.matches("button, summary, [type=checkbox]")
  ) {
    releaseFocus(target);
  }
}

/** The fields of a form keep the focus, so that Tab leads on from them. */
function releaseFocus(control: HTMLElement): void {
  if (!control.matches(".form :is(input, select)")) control.blur();
}

/** Returns whether a key is meant for the control that has the focus, and so is no shortcut. */
function belongsToControl(event: KeyboardEvent): boolean {
  const { target } = event;
  if (!(target instanceof HTMLElement) || hasCtrl(event)) return false;
  if (!target.matches("button, summary, select, input:not([type=range])")) return false;
  const takesText = !target.matches("button, summary, [type=checkbox]");
  return takesText || FORM_KEYS.test(event.code);
}
