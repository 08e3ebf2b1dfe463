import { readFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "./python";

/** The first block of JavaScript in a page of the docs, for the server at `url`. */
export const exampleIn = (page: string, url: string) =>
  /```js\n(.*?)```/s
    .exec(readFileSync(join(ROOT, page), "utf8"))[1]
    .replaceAll("http://127.0.0.1:8000", url);
