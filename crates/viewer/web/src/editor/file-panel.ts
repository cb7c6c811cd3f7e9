/** Save and Export, the file in use, and the question that is asked before a file is replaced. */
import type { Connection } from "../connection";
import { byId, createElement } from "../dom";
import type { EditorStatus, Messages } from "../protocol";
import type { SharedPlan } from "./shared-plan";

export class FilePanel {
  private readonly dialog = byId("conflict", HTMLDialogElement);
  private readonly exportMenu = byId("export-format", HTMLSelectElement);

  constructor(
    private readonly connection: Connection,
    private readonly shared: SharedPlan,
  ) {
    byId("save").onclick = () => this.save();
    byId("export").onclick = () => this.export(this.exportMenu.selectedIndex);
    connection.on("editor", (status) => this.show(status));
    connection.on("conflict", (conflict) => this.ask(conflict));
    connection.on("disconnected", () => this.dialog.close());
  }

  /** `overwrite` is the version of the file on disk that the user has agreed to replace. */
  save(overwrite: string | null = null): void {
    if (this.shared.requireOnline()) this.connection.send({ do: "save", overwrite });
  }

  private export(format: number, overwrite: string | null = null): void {
    if (this.shared.requireOnline()) this.connection.send({ do: "export", format, overwrite });
  }

  private show(status: EditorStatus): void {
    byId("editor-state").textContent = status.is_saved ? "nothing to save" : "not saved";
    byId("file-in-use").textContent = status.file;
    byId("file-remark").textContent = status.remark;
    const listed = [...this.exportMenu.options].map((option) => option.value);
    if (listed.join() === status.export_names.join()) return;
    this.exportMenu.replaceChildren(
      ...status.export_names.map((name) => createElement("option", {}, name)),
    );
  }

  private ask({ file, version, export_format: format }: Messages["conflict"]): void {
    const isExport = format !== null;
    byId("conflict-text").textContent = isExport
      ? `${file} exists, and this run of fragmind did not write what is in it.`
      : `${file} has changed or appeared on disk ` +
        "since the waypoints were last loaded or saved here.";
    byId("conflict-overwrite").onclick = () => {
      if (isExport) this.export(format, version);
      else this.save(version);
    };
    const loadButton = byId("conflict-load");
    loadButton.hidden = isExport;
    loadButton.onclick = () => this.shared.request({ kind: "load", version });
    if (!this.dialog.open) this.dialog.showModal();
  }
}
