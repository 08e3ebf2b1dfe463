import { owned, person } from "../owned";

interface LastHeard<T> {
  ask(): Promise<T>;
  get(): T | null;
}

/** Keeps the server's last answer for whoever asked, for when it cannot be reached. */
export function lastHeard<T>(name: string, question: () => Promise<T>): LastHeard<T> {
  const kept = owned<T>(name);
  async function ask(): Promise<T> {
    const asker = person.value;
    const answer = await question();
    if (person.value === asker) kept.set(answer);
    return answer;
  }
  return { ask, get: () => kept.get() };
}
