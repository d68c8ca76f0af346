/** Makes up a text with a sentence of 12 words on each line. Words are as common as Zipf's law says, and each sentence has a topic. */
export function madeUpText(tokens, vocabulary = 2000) {
  const topics = 20, lines = [];
  let state = 12345;
  const random = () => (state = (state * 48271) % 2147483647) / 2147483647;
  while (12 * lines.length < tokens) {
    const topic = Math.floor(random() * topics);
    lines.push(Array.from({ length: 12 }, () => {
      const rank = Math.floor((vocabulary / topics + 1) ** random()) - 1;
      return `w${rank}${"abcdefghijklmnopqrst"[rank < 2 ? 0 : topic]}`;
    }).join(" "));
  }
  return lines.join("\n");
}
