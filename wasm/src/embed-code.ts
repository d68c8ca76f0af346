// The HTML that puts a scene on someone else's page. The desktop's is game/share/embed.go.
import { toFragment } from "./link";

export const beside = (file: string) => new URL(file, import.meta.url).href;

const escaped = (text: string) => text.replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);

/** So that JSON cannot end its script element, and means the same in a page of any encoding. */
const inert = (json: string) => json.replace(/[<\x80-\uffff]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`);

const layouts = {
  whole: { size: 'style="display: block; height: 42rem"', page: "embed.html", pixels: 672 },
  drawing: { size: 'style="display: block; height: 28rem"', page: "embed.html", pixels: 448 },
  compact: { size: 'compact style="display: block; min-height: 44rem"', page: "embed.html?compact", pixels: 704 },
};

export type Layout = keyof typeof layouts;

export function asTag(scene: string, layout: Layout, size = layouts[layout].size): string {
  return `<script type="module" src="${escaped(beside("element.js"))}"></script>
<downhill-lab ${size}><script type="application/json">${inert(scene)}</script>This figure needs JavaScript, and a page on a web server.</downhill-lab>`;
}

export const asLink = async (scene: string, layout: Layout) => `${beside(layouts[layout].page)}#${await toFragment(scene)}`;

export function asFrame(link: string, layout: Layout, title: string, pixels = layouts[layout].pixels): string {
  return `<iframe src="${escaped(link)}" title="${escaped(`Downhill: ${title.slice(0, 100)}`)}" width="100%" height="${pixels}" style="border: 0" loading="lazy" allow="clipboard-write"></iframe>`;
}
