// word2vec through the JavaScript API, and in a page.
import assert from "node:assert/strict";
import { after, before, describe, test } from "node:test";
import { launch, serveSite } from "./support/browser.js";
import { madeUpText } from "./support/texts.js";
import { until } from "./support/until.js";

const { load } = await import("../public/dist/downhill.js");

describe("the API", async () => {
  const downhill = await load();

  test("learns the built-in corpus's analogies, and its PMI", async () => {
    const learned = await downhill.word2vec({ seed: 11, neighbours: ["Tea"], analogies: [["man", "king", "woman"], ["france", "paris", "italy"]], pmi: true });
    assert.deepEqual(learned.analogies.map(([best]) => best.word), ["queen", "rome"]);
    assert.ok(["coffee", "milk", "juice"].includes(learned.neighbours[0][0].word));
    assert.ok(learned.pmi.correlation > 0.95 && learned.pmi.pairs.length > 150, String(learned.pmi.correlation));
    assert.equal(learned.losses.length, 100);
    assert.ok(learned.losses.at(-1) < learned.losses[0] / 2);
  });

  test("gives the same bits without kernels, from bytes, and in the text format", async () => {
    const options = { text: madeUpText(3000, 200), dimensions: 5, epochs: 2, subsample: 0.01, seed: 1, export: true };
    const learned = await downhill.word2vec(options);
    assert.deepEqual(await (await load({ kernels: false })).word2vec({ ...options, ...learned.settings, text: Buffer.from(options.text) }), learned);
    const [heading, ...lines] = learned.file.trimEnd().split("\n").map((line) => line.split(" "));
    assert.deepEqual(heading.map(Number), [learned.words.length, 5]);
    assert.deepEqual(lines.map(([word]) => word), learned.words);
    assert.deepEqual(Float64Array.from(lines.flatMap((line) => line.slice(1))), learned.vectors);
    assert.equal(learned.contextVectors.length, learned.vectors.length);
  });

  test("explains bad input", async () => {
    for (const [options, message] of [
      [{ text: "" }, /text is empty/], [{ text: new Uint8Array(50_000_001) }, /^text: .*limit of 50 MB/], [{ text: 5 }, /^text: It must be text/],
      [{ dimension: 4 }, /Did you mean dimensions/], [{ window: 0 }, /^window: /], [{ softmax: true, negatives: 2 }, /not both/],
      [{ neighbours: ["qeen"] }, /Did you mean queen/], [{ analogies: [["man"]] }, /three words/], [{ learningRate: 9 }, /diverged/],
    ]) await assert.rejects(downhill.word2vec(options), { message });
  });

  test("trains a million tokens with progress, and can be cancelled", async () => {
    const [text, shares, control] = [madeUpText(1_000_000), [], new AbortController()];
    const learned = await downhill.word2vec({ text, epochs: 1, window: 1, onProgress: (share) => shares.push(share) });
    assert.equal(learned.tokens, 1_000_008);
    assert.ok(shares.length > 2 && shares.every((share, i) => share >= (shares[i - 1] ?? 0) && share <= 1));
    await assert.rejects(downhill.word2vec({ text, epochs: 10_000, signal: control.signal, onProgress: (share) => share > 0.05 && control.abort() }), { name: "AbortError" });
  });
});

describe("a page", () => {
  const script = `<script type="module" src="dist/element.js"></script>`;
  const pages = {
    "two.html": `${script}<downhill-lab id="a" only="map"></downhill-lab><downhill-lab id="b" only="map"></downhill-lab>`,
    "words.html": `${script}<downhill-lab word2vec dimensions="12" analogy="dog puppy cat"></downhill-lab>`,
  };
  let site, browser;
  before(async () => ([site, browser] = await Promise.all([serveSite(pages), launch()])));
  after(() => Promise.all([browser.close(), site.close()]));

  async function visit(url) {
    const page = await browser.newPage({ reducedMotion: "reduce" }), seen = { programs: [], errors: [], workers: 0 };
    page.setDefaultTimeout(120_000);
    await page.addInitScript("delete window.WebGL2RenderingContext"); // no landscape matters here
    page.on("request", (request) => seen.programs.push(...(/\w+\.wasm$/.exec(request.url()) ?? [])));
    page.on("pageerror", (error) => seen.errors.push(error.message));
    page.on("worker", () => seen.workers++);
    await page.goto(url);
    return { page, seen };
  }

  test("fetches word2vec only for a lab that needs it, into the one worker", async () => {
    const { page, seen } = await visit(`${site.url}two.html`);
    await page.evaluate(async () => {
      await customElements.whenDefined("downhill-lab");
      await Promise.all([window.a.drop({ x: 1, y: 1 }), window.b.ready]);
    });
    assert.deepEqual(seen.programs, ["core.wasm"]);
    await page.evaluate(() => (window.b.scene = { word2vec: { text: "tom <b>&amp;x</b> tom" }, controls: { only: ["vectors"] } }));
    await page.locator("#b #vectors text", { hasText: "<b>&amp;x</b>" }).waitFor();
    assert.equal(await page.evaluate(() => window.b.scene.word2vec.text), "tom <b>&amp;x</b> tom");
    assert.equal(await page.evaluate(async () => (await window.a.drop({ x: 2, y: 1 }), window.a.scene.starts.length)), 2);
    assert.deepEqual(seen, { programs: ["core.wasm", "vectors.wasm"], errors: [], workers: 1 });
    await page.close();
  });

  test("takes attributes, and then needs no other core", async () => {
    const { page, seen } = await visit(`${site.url}words.html`);
    await page.locator("#answers tr:nth-child(2)", { hasText: "kitten" }).waitFor();
    await page.locator("downhill-lab").evaluate((lab) => lab.setAttribute("epochs", "1"));
    await page.getByText("After 3804 updates").waitFor();
    // Here the id of a figure becomes that of a group, and back.
    await page.locator("downhill-lab").evaluate(async (lab) => {
      for (const scene of [{ starts: [{}], show: { step: true } }, { word2vec: { epochs: 1 } }]) {
        lab.scene = scene;
        await lab.ready;
      }
    });
    await page.locator("#update .sheet").waitFor();
    assert.deepEqual(seen, { programs: ["vectors.wasm"], errors: [], workers: 1 });
    await page.close();
  });

  test("learns a million dropped tokens, stops when told, and keeps them over a reload", async () => {
    const { page, seen } = await visit(site.lab);
    const text = madeUpText(1_000_000), scene = () => page.locator("downhill-lab").evaluate((lab) => ({ ...lab.scene, word2vec: lab.scene?.word2vec?.text.length }));
    await page.locator("#from-words").waitFor();
    const { surface } = await scene();
    const dataTransfer = await page.evaluateHandle(() => new DataTransfer());
    await dataTransfer.evaluate((transfer, content) => transfer.items.add(new File([content], "big.txt")), text.replace(/\d/g, (digit) => "uvwxyzqrst"[digit]));
    await page.locator("downhill-lab").dispatchEvent("drop", { dataTransfer });
    await page.getByText("big.txt: 1000008 words").waitFor();
    await until(async () => assert.ok(await page.locator("#train-progress progress").evaluate((bar) => bar.value > 0)));
    await page.locator("#stop").press("Enter");
    await page.locator("#resume").waitFor();
    await page.reload();
    await page.getByText("big.txt: 1000008 words").waitFor();
    assert.equal((await scene()).word2vec, text.length);
    await page.locator("#from-formula").press("Enter");
    await page.locator("#surface").waitFor();
    assert.deepEqual([(await scene()).surface, seen.errors], [surface, []]);
    await page.close();
  });
});
