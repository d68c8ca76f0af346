/** See words.Catalogue. An empty one is English. */
export type Catalogue = Record<string, string>;

const english: Catalogue = {};
const files = new Map([["de", new URL("./de.json", import.meta.url)]]);
const fetched = new Map<URL, Promise<Catalogue>>();

/** The catalogue for an element's nearest `lang`. One that cannot be fetched leaves the lab in English. */
export async function catalogueFor(element: Element): Promise<Catalogue> {
  const file = files.get(element.closest("[lang]")?.getAttribute("lang")?.toLowerCase().split("-")[0] ?? "");
  if (!file) return english;
  const fetching = fetched.get(file) ?? fetch(file).then((response) => response.json() as Promise<Catalogue>).catch(() => english);
  fetched.set(file, fetching);
  return fetching;
}
