/** Node's. It is not imported, so that no bundler looks for it. */
declare const process: { getBuiltinModule(name: "fs"): { readFileSync(url: URL): Uint8Array } };

async function read(url: URL): Promise<ArrayBuffer> {
  if (url.protocol === "file:")
    return new Uint8Array(process.getBuiltinModule("fs").readFileSync(url)).buffer;
  const response = await fetch(url);
  // Many sites answer for a missing file with their first page.
  if (!response.ok || response.headers.get("Content-Type")?.includes("html"))
    throw new Error(`${url} was not found.`);
  return response.arrayBuffer();
}

/** The file beside the code, or the server's copy if a bundler has left that behind. */
export async function readWeights(locate: () => URL, served: string): Promise<ArrayBuffer> {
  try {
    return await read(locate());
  } catch {
    return read(new URL(served));
  }
}
