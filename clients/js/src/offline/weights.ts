/** Node's. It is not imported, so that no bundler looks for it. */
declare const process: { getBuiltinModule(name: "fs"): { readFileSync(url: URL): Uint8Array } };

/** Null if the file is not there, where many sites answer with their first page. */
async function download(url: URL | string): Promise<ArrayBuffer | null> {
  const response = await fetch(url);
  const isFile = response.ok && !response.headers.get("Content-Type")?.includes("html");
  return isFile ? response.arrayBuffer() : null;
}

/** The file beside the code, or the server's copy if a bundler has left that behind. */
export async function readWeights(url: URL, serverUrl: string): Promise<ArrayBuffer> {
  if (url.protocol === "file:" && typeof process !== "undefined")
    return new Uint8Array(process.getBuiltinModule("fs").readFileSync(url)).buffer;
  const served = `${serverUrl}/client/${url.pathname.split("/").pop()}`;
  const weights = (await download(url)) ?? (await download(served));
  if (!weights) throw new Error(`${url} was not found.`);
  return weights;
}
