/** See words.Catalogue. An empty one is English. */
export type Catalogue = Record<string, string>;

const english: Catalogue = {};
const files = new Map([["de", new URL("./de.json", import.meta.url)]]);
const fetched = new Map<URL, Promise<Catalogue>>();

function spoken(tag: string): string {
  const language = tag.toLowerCase().split("-")[0] ?? "";
  return files.has(language) ? language : "en";
}

/** That of an element's nearest `lang`, if Downhill speaks it. */
export const languageOf = (element: Element) => spoken(element.closest("[lang]")?.getAttribute("lang") ?? "");

/** That of the address's `lang`, or else the browser's. */
export const preferredLanguage = () => spoken(new URLSearchParams(location.search).get("lang") ?? navigator.language);

/** The catalogue for an element's language. One that cannot be fetched leaves the lab in English. */
export async function catalogueFor(element: Element): Promise<Catalogue> {
  const file = files.get(languageOf(element));
  if (!file) return english;
  const fetching = fetched.get(file) ?? fetch(file).then((response) => response.json() as Promise<Catalogue>).catch(() => english);
  fetched.set(file, fetching);
  return fetching;
}
