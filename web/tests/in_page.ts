// Stands in for node:test in a browser, and logs the results as JSON.

type Work = (context: { after(cleanup: () => unknown): void }) => unknown;
export interface Result {
  name: string;
  error?: string;
}

const tests: [string, Work][] = [];

export function test(name: string, work: Work): void {
  tests.push([name, work]);
}

export async function runAll(): Promise<void> {
  const results: Result[] = [];
  for (const [name, work] of tests) {
    const cleanups: (() => unknown)[] = [];
    try {
      await work({ after: (cleanup) => cleanups.push(cleanup) });
      results.push({ name });
    } catch (error) {
      results.push({ name, error: String(error) });
    }
    for (const cleanup of cleanups) await cleanup();
  }
  console.log(JSON.stringify(results));
}
