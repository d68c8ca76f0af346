import { readFileSync } from "node:fs";

/** The memory of all of a Chromium's processes, in MB, with shared pages counted once. It needs Linux. */
export async function memoryOf(browser) {
  const session = await browser.newBrowserCDPSession();
  const { processInfo } = await session.send("SystemInfo.getProcessInfo");
  await session.detach();
  const kibibytes = processInfo.map(({ id }) => Number(/^Pss:\s+(\d+)/m.exec(readFileSync(`/proc/${id}/smaps_rollup`, "utf8"))?.[1] ?? 0));
  return (kibibytes.reduce((sum, size) => sum + size) * 1024) / 1e6;
}

/** The longest task on the page's own thread during an action, in milliseconds of the processor's time and of the clock's. */
export async function longestTask(page, action) {
  const browser = page.context().browser();
  await browser.startTracing(page, { categories: ["devtools.timeline", "disabled-by-default-devtools.timeline"] });
  await action();
  await page.evaluate(() => console.timeStamp("the page"));
  const events = JSON.parse(await browser.stopTracing()).traceEvents;
  const { pid, tid } = events.find((event) => event.args?.data?.message === "the page");
  const tasks = events.filter((event) => event.name === "RunTask" && event.pid === pid && event.tid === tid);
  const longest = (field) => tasks.reduce((most, task) => Math.max(most, task[field] ?? 0), 0) / 1000;
  return { processor: longest("tdur"), clock: longest("dur") };
}
