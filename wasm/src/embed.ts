// The page for a plain iframe. Its fragment is a link's, and its query holds attributes.
import "./element";
import { catalogueFor, languageOf } from "./language";
import { sceneAttributes } from "./sources";
import { inWords, say } from "./words";

const lab = document.createElement("downhill-lab");
const query = new URLSearchParams(location.search);
for (const [name, value] of query) if ([...sceneAttributes, "theme", "lang", "compact"].includes(name)) lab.setAttribute(name, value);
document.documentElement.lang = languageOf(lab);
// Anyone can write this page's address, and must not be able to make it call on another site.
const foreign = ["src", "data"].find((name) => query.has(name) && URL.parse(query.get(name) ?? "", location.href)?.origin !== location.origin);

const followLink = () => (location.hash ? lab.setAttribute("link", location.hash) : lab.removeAttribute("link"));
followLink();
addEventListener("hashchange", followLink);
lab.addEventListener("solve", ({ detail }) => parent.postMessage({ type: "downhill:solve", detail }, "*"));
const main = document.querySelector("main");
if (!foreign) main?.replaceChildren(lab);
else void catalogueFor(lab).then((catalogue) => main?.replaceChildren(inWords(say("The file that %v names must be on the same site as this page.", foreign), catalogue)));
