import { make } from "../dom";
import { catalogueFor, preferredLanguage } from "../language";

const asked = new URLSearchParams(location.search).get("lang");

/** Sets the page's language, and translates each element that has `data-say` with the lab's catalogue. */
export async function followLanguage(): Promise<void> {
  document.documentElement.lang = preferredLanguage();
  // A choice of language travels in the address, so nothing need be stored.
  for (const link of asked ? document.querySelectorAll<HTMLAnchorElement>('a[href]:not([hreflang], [href^="#"])') : []) {
    if (link.origin === location.origin) link.search = new URLSearchParams({ lang: asked ?? "" }).toString();
  }
  await Promise.all([...document.querySelectorAll("[data-say]")].map(translate));
}

async function translate(element: Element): Promise<void> {
  const translation = (await catalogueFor(document.body))[element.textContent];
  if (translation) element.textContent = translation;
}

/** Makes an element whose text follows the page's language. The text must be a literal, for the catalogue's test to find. */
export function said<Tag extends keyof HTMLElementTagNameMap>(tag: Tag, text: string): HTMLElementTagNameMap[Tag] {
  const element = make(tag, "", text);
  void translate(element);
  return element;
}
