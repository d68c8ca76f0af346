// The dialog that offers a figure's embed code.
import { make } from "../dom";
import { asFrame, asLink, asTag } from "../embed-code";
import { said } from "./translate";

function codeField(id: string, label: HTMLLabelElement, code: string, rows: number, status: HTMLElement): HTMLElement[] {
  const field = Object.assign(make("textarea"), { id, rows, value: code, readOnly: true });
  const copy = Object.assign(said("button", "Copy it"), { type: "button" });
  label.htmlFor = id;
  copy.addEventListener("click", async () => {
    field.select();
    try {
      await navigator.clipboard.writeText(code);
      status.replaceChildren(said("p", "Copied to the clipboard."));
    } catch {
      status.replaceChildren(said("p", "The browser did not allow copying. Select this text and copy it."));
    }
  });
  return [label, copy, field];
}

export async function offerEmbedCode(lab: HTMLElement, scene: string): Promise<void> {
  const layout = lab.hasAttribute("compact") ? "compact" : "drawing";
  const height = Math.min(Math.max(lab.offsetHeight + 40, 400), 1000);
  const tag = asTag(scene, layout, layout === "compact" ? `compact style="display: block; min-height: ${lab.offsetHeight}px"` : undefined);
  const frame = asFrame(await asLink(scene, layout), layout, document.title, height);

  const [title, status] = [Object.assign(said("h2", "Embed this"), { id: "embedding-title" }), Object.assign(make("div"), { role: "status" })];
  const form = make("form", "", title, said("button", "Close"),
    said("p", "Paste either into your page. Use the iframe where scripts are stripped. Both load from this site, so your readers must be able to reach it."),
    ...codeField("embedding-tag", said("label", "As a tag"), tag, 11, status), ...codeField("embedding-frame", said("label", "As an iframe"), frame, 3, status), status);
  form.method = "dialog";
  const dialog = make("dialog", "embedding", form);
  dialog.setAttribute("aria-labelledby", title.id);
  dialog.addEventListener("close", () => dialog.remove());
  document.body.append(dialog);
  dialog.showModal();
}
