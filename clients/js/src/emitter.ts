export type Listener<T> = (news: T) => void;

export class Emitter<Events> {
  private readonly listeners: { [K in keyof Events]?: Listener<Events[K]>[] } = {};

  /** Returns a function that stops the listening. */
  on<K extends keyof Events>(name: K, listener: Listener<Events[K]>): () => void {
    this.listeners[name] = [...(this.listeners[name] ?? []), listener];
    return () => {
      this.listeners[name] = this.listeners[name]?.filter((each) => each !== listener);
    };
  }

  protected emit<K extends keyof Events>(name: K, news: Events[K]): void {
    for (const listener of this.listeners[name] ?? []) {
      try {
        listener(news);
      } catch (error) {
        // Reported as any handler's fault is, without stopping the match or the other listeners.
        queueMicrotask(() => {
          throw error;
        });
      }
    }
  }
}
