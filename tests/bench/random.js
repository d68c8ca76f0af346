/** Returns a seeded source of numbers from 0 to 1: Park and Miller's, which is exact in doubles. */
export function seeded(seed) {
  let state = seed;
  const next = () => (state = (state * 48271) % 2147483647) / 2147483647;
  for (let i = 0; i < 5; i++) next(); // small seeds begin with small numbers
  return next;
}
