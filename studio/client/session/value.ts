/** Something that changes, and says so. */
export class Value<T> {
  private readonly listeners: (() => void)[] = [];

  constructor(private current: T) {}

  get now(): T {
    return this.current;
  }

  set(next: T): void {
    if (next === this.current) return;
    this.current = next;
    for (const listener of this.listeners) listener();
  }

  listen(listener: () => void): void {
    this.listeners.push(listener);
  }
}

/** Calls `react` now, and whenever one of them changes. */
export function watch(values: Pick<Value<unknown>, "listen">[], react: () => void): void {
  for (const value of values) value.listen(react);
  react();
}

/** Wraps `rebuild` so that it runs only when its argument says something new, which spares focus and open folds. */
export function onChange<T>(rebuild: (content: T) => void): (content: T) => void {
  let last: string | undefined;
  return (content) => {
    const text = JSON.stringify([content]);
    if (text === last) return;
    last = text;
    rebuild(content);
  };
}
