import { launch, serveSite } from "../../support/browser.js";
import { longestTask, memoryOf } from "../../support/usage.js";

export const title = "Twenty full labs on a page, scrolled through in a window of 1280 × 800";

const html = `<!doctype html><meta charset="utf-8"><script type="module" src="dist/element.js"></script>
  ${'<p>Text</p><downhill-lab start="x=1, y=1" style="display: block; height: 42rem"></downhill-lab>'.repeat(20)}`;

/** Lends a blank page in a browser of its own, and a function that visits each lab until its ball has arrived. */
async function withLabs(use) {
  const [site, browser] = await Promise.all([serveSite({ "twenty.html": html }), launch()]);
  try {
    const page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
    await page.goto(`${site.url}icon.svg`);
    await page.waitForTimeout(4000); // the browser goes on starting
    return await use(page, async (afterEach = () => {}) => {
      await page.goto(`${site.url}twenty.html`);
      for (let i = 0; i < 20; i++) {
        await page.evaluate(async (index) => {
          const lab = document.querySelectorAll("downhill-lab")[index];
          lab.scrollIntoView();
          while (!lab.shadowRoot.querySelector('#lab:has([data-state="drawn"]) #minima')) await new Promise((resolve) => setTimeout(resolve, 200));
        }, i);
        await afterEach();
      }
    });
  } finally {
    await browser.close();
    site.close();
  }
}

export async function measure() {
  const growth = await withLabs(async (page, visit) => {
    const browser = page.context().browser();
    const used = [await memoryOf(browser)];
    await visit(async () => used.push(await memoryOf(browser)));
    return Math.max(...used) - used[0];
  });
  const { processor, clock } = await withLabs(longestTask);
  const limit = { peer: "the limit", target: 1 };
  return [
    { name: "Most growth of the whole browser", ours: growth, theirs: 500, unit: "MB", ...limit },
    { name: "Longest task, on the processor", ours: processor, theirs: 50, ...limit },
    { name: "Longest task, by the clock", ours: clock, theirs: 50, ...limit },
  ];
}
