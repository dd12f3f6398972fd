// Fetches the packs all at once, and tells how far that has come.
import type { PyodideAPI } from "pyodide";
import type { Output, Parts } from "../protocol";

export type Packs = Record<string, Promise<Uint8Array<ArrayBuffer>>>;

export function download(parts: Parts, post: (output: Output) => void): Packs {
  const packs = Object.entries(parts).filter(([, part]) => part.url.endsWith(".bin"));
  const total = packs.reduce((sum, [, part]) => sum + part.size, 0);
  let received = 0;

  function count(chunk: BufferSource, onward: TransformStreamDefaultController<BufferSource>) {
    received += chunk.byteLength;
    post({ type: "progress", share: received / total });
    onward.enqueue(chunk);
  }

  async function unzipped(url: string) {
    const gunzip = new DecompressionStream("gzip");
    try {
      const response = await fetch(url);
      if (!response.ok || !response.body) throw new Error(response.statusText);
      const stream = response.body.pipeThrough(new TransformStream({ transform: count }));
      return new Uint8Array(await new Response(stream.pipeThrough(gunzip)).arrayBuffer());
    } catch (error) {
      post({ type: "trouble", trouble: "download" });
      throw error;
    }
  }

  return Object.fromEntries(packs.map(([name, part]) => [name, unzipped(part.url)]));
}

/** Write the files of a pack, which ../../site/packs.py describes. */
export function unpack(pack: Uint8Array, files: PyodideAPI["FS"]) {
  let start = pack.indexOf("\n".charCodeAt(0)) + 1;
  const sizes: Record<string, number> = JSON.parse(
    new TextDecoder().decode(pack.subarray(0, start)),
  );
  for (const [path, size] of Object.entries(sizes)) {
    files.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    files.writeFile(path, pack.subarray(start, start + size), { canOwn: true });
    start += size;
  }
}
