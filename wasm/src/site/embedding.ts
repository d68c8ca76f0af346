// The dialog that offers a figure's embed code.
import { make } from "../dom";
import { toFragment } from "../link";
import { said } from "./translate";

const beside = (file: string) => new URL(file, import.meta.url).href;

/** So that JSON means the same in a page of any encoding. */
const inAscii = (json: string) => json.replace(/[\x80-\uffff]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`);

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

/** `scene` is JSON in which no < stands bare. */
export async function offerEmbedCode(lab: HTMLElement, scene: string): Promise<void> {
  const isCompact = lab.hasAttribute("compact");
  const height = Math.min(Math.max(lab.offsetHeight + 40, 400), 1000);
  const tag = `<script type="module" src="${beside("element.js")}"></script>
<downhill-lab ${isCompact ? "compact" : 'style="display: block; height: 32rem"'}>
  <script type="application/json">${inAscii(scene)}</script>
  This figure needs JavaScript, and a page on a web server.
</downhill-lab>`;
  const frame = `<iframe src="${beside("embed.html")}${isCompact ? "?compact" : ""}#${await toFragment(scene)}" title="Downhill" width="100%" height="${height}" style="border: 0" loading="lazy"></iframe>`;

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
