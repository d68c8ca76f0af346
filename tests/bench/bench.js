import { launch, root } from "../support/browser.js";
import { serve } from "./server.js";

export { root };

/** What a group measures with: the browser, the servers and the command line's options. */
export class Bench {
  static async start({ rounds, filter }) {
    const browser = await launch();
    return Object.assign(new Bench(), { rounds, filter, browser, plain: await serve(root), slow: await serve(root, { bitsPerSecond: 20e6 }) });
  }

  async stop() {
    await this.browser.close();
    this.plain.close();
    this.slow.close();
  }

  /** The cases that the command line asks for. */
  chosen(cases) {
    return cases.filter(({ name }) => name.includes(this.filter));
  }

  /** Lends a blank page in a process of its own, where nothing has been downloaded or compiled. */
  async withPage(use) {
    const page = await this.browser.newPage({ serviceWorkers: "block" }); // or the site would download itself during a measurement
    try {
      await page.goto(`${this.plain.origin}/tests/bench/page.html`);
      return await use(page);
    } finally {
      await page.close();
    }
  }
}
