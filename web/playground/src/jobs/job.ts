// Starts a job in a worker of its own.
import type { Jobs, Reply } from './messages.js';
import JobWorker from './worker.js?worker&inline';

/** Settles when the job ends or is aborted. `progress` is shown meanwhile. */
export async function runJob<Kind extends keyof Jobs>(
  kind: Kind,
  task: Jobs[Kind]['task'],
  progress: HTMLProgressElement,
  signal: AbortSignal,
  take: (result: Jobs[Kind]['result']) => void,
): Promise<void> {
  if (signal.aborted) return;
  const worker = new JobWorker();
  progress.value = 0;
  try {
    await new Promise<void>((end, fail) => {
      signal.addEventListener('abort', () => end());
      worker.addEventListener('error', () => fail(new Error('the browser could not run a worker')));
      worker.addEventListener('message', ({ data }: MessageEvent<Reply<Jobs[Kind]['result']>>) => {
        if (signal.aborted) return;
        if (data.share) progress.value = data.share;
        if (data.result) take(data.result);
        if (data.error) fail(new Error(data.error));
        if (data.ended) end();
      });
      worker.postMessage({ kind, task });
    });
  } finally {
    worker.terminate();
  }
}
