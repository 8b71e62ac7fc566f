/** A build of the core keeps one processor busy, so two go side by side. All end before the first failure is thrown. */
export async function together(...tasks: (() => Promise<void>)[]): Promise<void> {
  for (const outcome of await Promise.allSettled(tasks.map((task) => task())))
    if (outcome.status === 'rejected') throw outcome.reason;
}
