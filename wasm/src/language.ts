/** See words.Catalogue. An empty one is English. */
export type Catalogue = Record<string, string>;

const english: Catalogue = {};
const files = new Map([["de", new URL("./de.json", import.meta.url)]]);
const fetched = new Map<URL, Promise<Catalogue>>();

/** That of an element's nearest `lang`, if Downhill speaks it. */
export function languageOf(element: Element): string {
  const language = element.closest("[lang]")?.getAttribute("lang")?.toLowerCase().split("-")[0] ?? "";
  return files.has(language) ? language : "en";
}

/** The catalogue for an element's language. One that cannot be fetched leaves the lab in English. */
export async function catalogueFor(element: Element): Promise<Catalogue> {
  const file = files.get(languageOf(element));
  if (!file) return english;
  const fetching = fetched.get(file) ?? fetch(file).then((response) => response.json() as Promise<Catalogue>).catch(() => english);
  fetched.set(file, fetching);
  return fetching;
}
