import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";
import { serve } from "./server.js";

export const root = fileURLToPath(new URL("../..", import.meta.url));

/** What a group measures with: the browser, the servers and the command line's options. */
export class Bench {
  static async start({ rounds, filter }) {
    const executablePath = process.env.PATH.split(delimiter).map((folder) => join(folder, "chromium")).find(existsSync);
    if (!executablePath) throw new Error("The benchmarks need a program named chromium on PATH.");
    const browser = await chromium.launch({ executablePath });
    return Object.assign(new Bench(), { rounds, filter, browser, plain: await serve(root), gzip: await serve(root, { gzip: true }) });
  }

  async stop() {
    await this.browser.close();
    this.plain.close();
    this.gzip.close();
  }

  /** The cases that the command line asks for. */
  chosen(cases) {
    return cases.filter(({ name }) => name.includes(this.filter));
  }

  /** Lends a blank page in a process of its own, where nothing has been downloaded or compiled. */
  async withPage(use, server = this.plain) {
    const page = await this.browser.newPage();
    try {
      await page.goto(`${server.origin}/tests/bench/page.html`);
      return await use(page);
    } finally {
      await page.close();
    }
  }
}
