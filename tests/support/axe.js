import axe from "axe-core";

/** Lists what axe finds against WCAG 2.2 AA in a page or a frame, without the frames in it. */
export async function violationsIn(frame) {
  await frame.evaluate(axe.source);
  const found = await frame.evaluate(() => window.axe.run({ iframes: false, resultTypes: ["violations"], runOnly: ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"] }));
  return found.violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.target} ${node.failureSummary}`));
}
