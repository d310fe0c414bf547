// An order of functions in which each follows those that are most like it, since gzip looks back only 32 KB.

const WINDOW = 32768;
/** The length of the strings of bytes that are compared. */
const GRAM = 5;
/** The distance at which a match is worth half, since a nearer one has a shorter code. */
const HALF_WORTH = 8000;

interface Gram {
  /** How many functions have it. */
  holders: number;
  /** The end of the last function in the order that has it. */
  seen: number;
}

/** The indices of `bodies`, in their new order. */
export function orderByLikeness(bodies: Buffer[]): number[] {
  const known = new Map<string, Gram>();
  const grams = bodies.map((body) => {
    const texts = new Set(Array.from(body.keys(), (at) => body.toString('latin1', at, at + GRAM)));
    return Array.from(texts, (text) => {
      const gram = known.get(text) ?? { holders: 0, seen: -WINDOW };
      known.set(text, gram);
      gram.holders++;
      return gram;
    });
  });
  const shared = grams.map((all) => all.filter(({ holders }) => holders > 1));

  const order: number[] = [];
  let end = 0;
  // A string that many functions have will be near in any order.
  const likeness = (i: number) => {
    let sum = 0;
    for (const { holders, seen } of shared[i])
      if (end - seen < WINDOW) sum += 1 / (Math.sqrt(holders) * (HALF_WORTH + end - seen));
    return sum / grams[i].length;
  };
  const left = [...bodies.keys()];
  while (left.length > 0) {
    const scores = left.map(likeness);
    const [best] = left.splice(scores.indexOf(Math.max(...scores)), 1);
    order.push(best);
    end += bodies[best].length;
    for (const gram of shared[best]) gram.seen = end;
  }
  return order;
}
