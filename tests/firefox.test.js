// Playwright drives only its own build of Firefox, so the page tests itself and prints what it finds.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { createInterface } from "node:readline";
import { test } from "node:test";
import { openDisplay } from "./support/desktop.js";
import { onPath, serveSite } from "./support/browser.js";

const request = { cost: "sin(x) * exp(-y^2) + x^2/9 + y^2/9", range: { x: [-5, 5], y: [-2, 2] }, size: 64, optimizer: "adam", learningRate: 0.1, steps: 200 };

async function inPage(basins) {
  const lab = document.querySelector("downhill-lab");
  const shown = async (selector) => {
    while (!lab.shadowRoot.querySelector(selector)) await new Promise((resolve) => setTimeout(resolve, 100));
    return lab.shadowRoot.querySelector(selector);
  };
  await lab.ready;
  (await shown("#drop")).click();
  const minimum = (await shown("#minima .note")).textContent;
  await shown('iframe[data-state="drawn"], #lab:not(:has(.landscape))');
  const { minima } = await (await (await import(`${location.origin}/dist/downhill.js`)).load()).basins(basins);
  return { minimum, minima, hasLandscape: lab.shadowRoot.querySelector("iframe") !== null };
}

test("in Firefox, a ball finds its minimum, and the API gives the same bits as in Node", { timeout: 240_000 }, async (t) => {
  const site = await serveSite({ "page.html": `<!doctype html><meta charset="utf-8"><script type="module" src="dist/element.js"></script>
    <downhill-lab cost="(x-1)^2 + (y+2)^2"></downhill-lab>
    <script type="module">
      const report = (found) => dump("\\nFOUND " + JSON.stringify(found) + "\\n");
      addEventListener("error", (event) => report({ error: event.message }));
      (${inPage})(${JSON.stringify(request)}).then(report, (error) => report({ error: String(error) }));
    </script>` });
  const { env } = await openDisplay(t); // without one, Firefox has no WebGL
  const profile = mkdtempSync(path.join(tmpdir(), "downhill-"));
  const preferences = {
    "browser.dom.window.dump.enabled": true, "webgl.force-enabled": true, "ui.prefersReducedMotion": 1,
    "datareporting.policy.dataSubmissionEnabled": false, "termsofuse.bypassNotification": true, "browser.preonboarding.enabled": false,
    "network.dns.disabled": true, "network.captive-portal-service.enabled": false, "network.connectivity-service.enabled": false, // it calls on nobody
  };
  writeFileSync(path.join(profile, "user.js"), Object.entries(preferences).map(([name, value]) => `user_pref("${name}", ${value});\n`).join(""));
  const firefox = spawn(process.env.FIREFOX ?? onPath("firefox-esr", "firefox"), ["--no-remote", "--profile", profile, `${site.url}page.html`], { env, stdio: ["ignore", "pipe", "ignore"] });
  const ended = once(firefox, "exit");
  t.after(async () => {
    firefox.kill();
    await ended;
    site.close();
    rmSync(profile, { recursive: true, maxRetries: 10 });
  });

  let found = { error: "Firefox ended with no report." };
  for await (const line of createInterface(firefox.stdout)) {
    if (!line.startsWith("FOUND ")) continue;
    found = JSON.parse(line.slice("FOUND ".length));
    break;
  }
  assert.equal(found.error, undefined);
  assert.ok(found.hasLandscape);
  assert.match(found.minimum, /x = 1, y = −2/);
  const { load } = await import(new URL("../public/dist/downhill.js", import.meta.url));
  assert.deepEqual(found.minima, (await (await load()).basins(request)).minima);
});
