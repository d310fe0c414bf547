// Does long work off the page's thread. A worker serves one job, and ending it frees everything.
import { type NestItem, init, nest, separate } from 'lamina';
import { type Jobs, type Reply, type Request, shapeOf } from './messages.js';

const SEPARATING_MS = 15_000;
/** A busy worker cannot be asked for its best so far, so it nests afresh for longer and longer. */
const NESTING_MS = [100, 1500, 8400];
const REPORT_MS = 100;

const reply = (message: Reply<unknown>) => postMessage(message);

/** Returns a function that reports progress, and says whether it is yet earlier than a time. */
function startClock(total: number): (until: number) => boolean {
  const start = performance.now();
  let reported = 0;
  return (until) => {
    const gone = performance.now() - start;
    if (gone > reported + REPORT_MS) reply({ share: (reported = gone) / total });
    return gone < until;
  };
}

function runSeparate({ items, container, ...options }: Jobs['separate']['task']): void {
  const before = startClock(SEPARATING_MS);
  const shaped = items.map(({ outline, ...item }) => ({ ...item, shape: shapeOf(outline) }));
  reply({
    result: separate(shaped, {
      ...options,
      container: container ? shapeOf(container) : undefined,
      progress: () => before(SEPARATING_MS),
    }),
  });
}

function runNest({ parts, copies, options }: Jobs['nest']['task']): void {
  const before = startClock(NESTING_MS.reduce((a, b) => a + b));
  const items = parts.flatMap(
    ({ outline, padding }) => Array.from({ length: copies }).fill({ shape: shapeOf(outline), padding }) as NestItem[],
  );
  let until = 0;
  for (const spell of NESTING_MS) {
    until += spell;
    reply({ result: nest(items, { ...options, effort: Infinity, progress: () => before(until) }) });
  }
}

async function serve(request: Request): Promise<void> {
  await init();
  if (request.kind === 'nest') runNest(request.task);
  else runSeparate(request.task);
  reply({ ended: true });
}

addEventListener('message', ({ data }: MessageEvent<Request>) => {
  serve(data).catch((error: unknown) => reply({ error: (error as Error).message }));
});
