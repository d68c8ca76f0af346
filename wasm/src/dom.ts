export function make<Tag extends keyof HTMLElementTagNameMap>(tag: Tag, className = "", ...children: (Node | string)[]): HTMLElementTagNameMap[Tag] {
  const element = document.createElement(tag);
  if (className) element.className = className;
  element.append(...children);
  return element;
}

export function makeSvg(tag: string, attributes: Record<string, string> = {}): SVGElement {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  return element;
}

/** Sets text, and hides an element that has none. */
export function setText(element: HTMLElement, text = ""): void {
  // A new node would have the browser match every :has() again.
  const node = element.firstChild ?? element.appendChild(new Text());
  if (node.nodeValue !== text) node.nodeValue = text;
  element.hidden = text === "";
}

/** Puts elements in order, without moving those that are in place, which would cost them focus. */
export function arrange(parent: Element, children: Element[]): void {
  const wanted = new Set(children);
  for (const old of Array.from(parent.children)) if (!wanted.has(old)) old.remove();
  let next = parent.firstElementChild;
  for (const child of children) {
    if (child === next) next = child.nextElementSibling;
    else parent.insertBefore(child, next);
  }
}

/** Returns a function that gives focus to the nearest surviving parent, if its holder has since gone or been disabled. */
export function rememberFocus(root: Element | undefined): () => void {
  const holder = root?.querySelector<HTMLElement>(":focus");
  const parents: HTMLElement[] = [];
  for (let parent = holder?.parentElement; parent; parent = parent.parentElement) parents.push(parent);
  return () => {
    if (!holder || (holder.isConnected && !holder.matches(":disabled"))) return;
    const heir = parents.find((parent) => parent.checkVisibility());
    if (!heir) return;
    heir.tabIndex = -1;
    heir.focus({ preventScroll: true });
  };
}
