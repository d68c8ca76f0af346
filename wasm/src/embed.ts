// The page for a plain iframe. Its fragment is a link's, and its query holds attributes.
import "./element";
import { sceneAttributes } from "./sources";

const lab = document.createElement("downhill-lab");
const query = new URLSearchParams(location.search);
for (const [name, value] of query) if ([...sceneAttributes, "theme", "lang", "compact"].includes(name)) lab.setAttribute(name, value);
// Anyone can write this page's address, and must not be able to make it call on another site.
const foreign = ["src", "data"].find((name) => query.has(name) && new URL(query.get(name) ?? "", location.href).origin !== location.origin);

const followLink = () => (location.hash ? lab.setAttribute("link", location.hash) : lab.removeAttribute("link"));
followLink();
addEventListener("hashchange", followLink);
lab.addEventListener("solve", ({ detail }) => parent.postMessage({ type: "downhill:solve", detail }, "*"));
document.querySelector("main")?.replaceChildren(foreign ? `The file that ${foreign} names must be on the same site as this page.` : lab);
