// The page for a plain iframe. Its fragment is a link's, and its query holds attributes.
import "./element";

const lab = document.createElement("downhill-lab");
document.querySelector("main")?.replaceChildren(lab);
