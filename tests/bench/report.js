/**
 * A row is { name, ours, peer, theirs, target?, repeated?, first?, unit? }. Less is better in
 * `ours` and `theirs`, and `target` is the least that theirs / ours should be.
 */
export const isMissed = ({ ours, theirs, target }) => theirs / ours < target;

export const figure = (value, unit = "ms") => (value === undefined ? "" : `${value >= 100 ? Math.round(value) : value.toPrecision(3)} ${unit}`);

// Rounding down never shows a missed target as met.
const times = (ratio) => `${ratio >= 10 ? Math.floor(ratio) : (Math.floor(100 * ratio) / 100).toFixed(2)}×`;

const againstPeers = {
  Case: (row) => row.name,
  Downhill: (row) => figure(row.ours, row.unit),
  Repeated: (row) => figure(row.repeated, row.unit),
  "First call": (row) => figure(row.first, row.unit),
  Against: (row) => row.peer,
  Theirs: (row) => figure(row.theirs, row.unit),
  Ratio: (row) => times(row.theirs / row.ours),
  Target: (row) => (row.target ? `${row.target}× ${isMissed(row) ? "MISSED" : "met"}` : ""),
};
const ofCase = new Set(["Case", "Feature", "Downhill", "Repeated", "First call"]);

export function table({ title, columns = againstPeers }, rows, markdown) {
  const cells = Object.entries(columns)
    .map(([heading, cell]) => [heading, ...rows.map((row, i) => (ofCase.has(heading) && row.name === rows[i - 1]?.name ? "" : cell(row)))])
    .filter((column) => column.slice(1).some(Boolean));
  const lines = cells[0].map((_, i) =>
    markdown
      ? `| ${cells.map((column) => column[i]).join(" | ")} |`
      : cells.map((column) => column[i].padEnd(Math.max(...column.map((cell) => cell.length)))).join("  ").trimEnd(),
  );
  if (markdown) lines.splice(1, 0, `|${"---|".repeat(cells.length)}`);
  return `${markdown ? "### " : ""}${title}\n\n${lines.join("\n")}\n`;
}
