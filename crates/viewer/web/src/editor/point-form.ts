/**
 * The form for the selected point. Its controls are updated and not replaced, so that the focus
 * stays where it is.
 */
import { byId, createElement, notify } from "../dom";
import { type Field, RefusedValue } from "./point-fields";

/** One field on the page. */
interface Row {
  field: Field;
  element: HTMLElement;
  control: HTMLInputElement | HTMLSelectElement;
  /** Text has been typed that is not committed yet. */
  isDirty: boolean;
}

export class PointForm {
  private readonly grid = byId("point-fields");
  private readonly rows = new Map<string, Row>();

  /** `commit` is called after a field has changed the point. */
  constructor(private readonly commit: () => void) {}

  /**
   * This says whether the user is typing in a field, whose text then has an undo history of its
   * own.
   */
  get isDirty(): boolean {
    return [...this.rows.values()].some((row) => row.isDirty);
  }

  /** Shows these fields. With none, the form is hidden. */
  show(fields: Field[]): void {
    byId("properties").hidden = fields.length === 0;
    for (const [label, row] of this.rows) {
      if (fields.some((field) => field.label === label)) continue;
      this.rows.delete(label);
      row.isDirty = false;
      row.element.remove();
    }
    let previous: HTMLElement | undefined;
    for (const field of fields) {
      const row = this.rows.get(field.label) ?? this.addRow(field, previous);
      row.field = field;
      if (!row.isDirty) showValue(row);
      previous = row.element;
    }
  }

  /** Commits the text that is being typed, if there is any. Returns false if it is refused. */
  commitTyping(): boolean {
    const row = [...this.rows.values()].find(({ isDirty }) => isDirty);
    return row ? this.commitRow(row) : true;
  }

  /** Drops the text that is being typed, if there is any. */
  cancelTyping(): void {
    for (const row of this.rows.values()) {
      row.isDirty = false;
      showValue(row);
    }
  }

  private addRow(field: Field, previous: HTMLElement | undefined): Row {
    const control = createControl(field);
    const parts = field.kind === "switch" ? [control, field.label] : [field.label, control];
    const isWide = field.kind === "text" || field.kind === "choice";
    const element = createElement("label", { className: isWide ? "wide" : "" }, ...parts);
    const row: Row = { field, element, control, isDirty: false };
    control.oninput = () => {
      row.isDirty = true;
    };
    const commitIfDirty = (): void => {
      if (row.isDirty) this.commitRow(row);
    };
    // Text that is typed and then typed back makes no change event, but leaving the field must
    // still settle it.
    control.onblur = commitIfDirty;
    control.onchange = commitIfDirty;
    this.rows.set(field.label, row);
    if (previous) previous.after(element);
    else this.grid.prepend(element);
    return row;
  }

  private commitRow(row: Row): boolean {
    row.isDirty = false;
    try {
      applyValue(row);
    } catch (error) {
      if (!(error instanceof RefusedValue)) throw error;
      notify(error.message, true);
      showValue(row);
      return false;
    }
    this.commit();
    return true;
  }
}

function createControl({ kind }: Field): Row["control"] {
  switch (kind) {
    case "text":
      return createElement("input", { type: "text" });
    case "number":
      return createElement("input", { type: "number", step: "any" });
    case "choice":
      return createElement("select");
    case "switch":
      return createElement("input", { type: "checkbox" });
  }
}

function applyValue({ field, control }: Row): void {
  if (control.validity.badInput) throw new RefusedValue(`“${field.label}” takes a number.`);
  if (field.kind === "switch") field.apply(control.matches(":checked"));
  else if (field.kind === "choice") field.apply(control.value);
  else field.apply(control.value.trim());
}

function showValue({ field, control }: Row): void {
  if (field.kind === "switch") {
    if (control instanceof HTMLInputElement) control.checked = field.value;
    return;
  }
  if (field.kind === "choice" && control instanceof HTMLSelectElement) {
    const listed = [...control.options].map((option) => option.value);
    const wanted = field.choices.map(([value]) => value);
    if (listed.join() !== wanted.join()) {
      control.replaceChildren(
        ...field.choices.map(([value, text]) => createElement("option", { value }, text)),
      );
    }
  }
  // Setting the same text again would move the caret.
  if (control.value !== field.value || control.validity.badInput) control.value = field.value;
}
