/** Throws unless two lists of numbers match, to a share of each number's size or of 1. */
export function assertClose(ours, theirs, tolerance) {
  if (ours.length !== theirs.length || ours.length === 0) throw new Error(`There are ${ours.length} numbers against ${theirs.length}.`);
  const i = ours.findIndex((value, k) => !(Math.abs(value - theirs[k]) <= tolerance * Math.max(1, Math.abs(value))));
  if (i >= 0) throw new Error(`Number ${i} is ${ours[i]} against ${theirs[i]}.`);
}

/** Throws unless 99% of the balls that reach a minimum in either map reach the same one in both. */
export function assertSameBasins(ours, theirs) {
  const renamed = theirs.minima.map(({ x, y }) => {
    const match = ours.minima.findIndex(({ params }) => Math.hypot(params.x - x, params.y - y) < 1e-3);
    return match < 0 ? NaN : match;
  });
  let reached = 0, same = 0;
  ours.labels.forEach((label, i) => {
    if (label >= 0 || theirs.labels[i] >= 0) reached++;
    if (label === renamed[theirs.labels[i]]) same++;
  });
  if (!(same / reached >= 0.99)) throw new Error(`Of ${reached} balls that reach a minimum, ${same} reach the same one.`);
}
