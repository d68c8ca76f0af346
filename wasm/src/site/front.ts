// The front page. A link's scene, or work that a tab has kept at this address, opens in the lab.
import { tabKeyAt } from "./store";
import { offerEmbedCode } from "./embedding";

const lab = new URL("lab/", location.href);
const toLab = () => location.replace(lab.pathname + location.search + location.hash);
const followLink = () => location.hash.startsWith("#scene=") && toLab();

try {
  const visit = sessionStorage.getItem(tabKeyAt(location.pathname));
  if (visit) {
    sessionStorage.setItem(tabKeyAt(lab.pathname), visit);
    sessionStorage.removeItem(tabKeyAt(location.pathname));
    toLab();
  }
} catch {
  // Where storage is blocked, nothing was kept.
}
followLink();
addEventListener("hashchange", followLink);

document.querySelector("#embed")?.addEventListener("click", async () => {
  const landscape = await customElements.whenDefined("downhill-lab").then(() => document.querySelector("downhill-lab"));
  await landscape?.ready;
  if (landscape) await offerEmbedCode(landscape, JSON.stringify(landscape.scene));
});
