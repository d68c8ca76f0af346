import { catalogueFor } from "../language";

const asked = new URLSearchParams(location.search).get("lang");

/** Sets the page's language, and translates each element that has `data-say` with the lab's catalogue. */
export async function followLanguage(): Promise<void> {
  if ((asked ?? navigator.language).startsWith("de")) document.documentElement.lang = "de";
  // A choice of language travels in the address, so nothing need be stored.
  for (const link of asked ? document.querySelectorAll<HTMLAnchorElement>('a[href]:not([hreflang], [href^="#"])') : []) {
    if (link.origin === location.origin) link.search = new URLSearchParams({ lang: asked ?? "" }).toString();
  }
  await Promise.all([...document.querySelectorAll("[data-say]")].map(async (element) => (element.textContent = await say(element, element.textContent))));
}

/** Translates a text into an element's language. */
export async function say(element: Element, text: string): Promise<string> {
  return (await catalogueFor(element))[text] ?? text;
}
