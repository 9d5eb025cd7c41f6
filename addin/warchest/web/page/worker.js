// Starts Pyodide from the page's assets, and answers python.js. A worker has no import map.

/** @import { Question, Reply } from "./messages" */
/** @typedef {Record<string, string>} Assets Each in base64, by its name in web/build/assets.py. */
/** @typedef {(question: Question) => Reply} Answerer */
/**
 * @typedef {object} MemoryFiles
 * @property {(path: string) => void} mkdirTree
 * @property {(path: string, data: Uint8Array, options: object) => void} writeFile
 */

const EMPTY_ZIP = Uint8Array.of(0x50, 0x4b, 5, 6, ...new Uint8Array(18));
const MODULES = "/lib/modules";
const LIBRARIES = "/lib/libraries.zip";
const LONGEST_CAUSE = 200;

/** @param {Reply} reply */
function send(reply) {
  postMessage(reply);
}

/**
 * @param {string} text
 * @param {number | null} [done]
 */
function report(text, done) {
  send({ kind: "progress", progress: { text, done: done ?? null } });
}

/** @param {unknown} error */
function die(error) {
  const text = String(/** @type {Partial<Error> | null} */ (error)?.message ?? error);
  const lastLine = text.trim().split("\n").at(-1) ?? "";
  send({ kind: "death", cause: lastLine.slice(0, LONGEST_CAUSE) });
}

/**
 * @param {string} base64
 * @returns {Uint8Array<ArrayBuffer>}
 */
function decoded(base64) {
  if (Uint8Array.fromBase64) return Uint8Array.fromBase64(base64);
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let index = 0; index < text.length; index++) bytes[index] = text.charCodeAt(index);
  return bytes;
}

/** @param {string} base64 */
async function unpacked(base64) {
  try {
    const packed = new Response(decoded(base64)).body;
    return await new Response(packed?.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
  } catch (error) {
    if (!(error instanceof RangeError)) send({ kind: "damage" }); // That is lack of memory.
    throw error;
  }
}

/** @param {string} base64 */
async function unpackedText(base64) {
  return new TextDecoder().decode(await unpacked(base64));
}

/**
 * Import an asset. WebKit refuses a blob: URL here.
 * @param {string} base64
 */
async function imported(base64) {
  const source = (await unpackedText(base64)).replace("sourceMappingURL=", "");
  return import(`data:text/javascript;charset=utf-8,${encodeURIComponent(source)}`);
}

/**
 * Write the files of a bundle where Python finds them.
 * @param {MemoryFiles} fileSystem
 * @param {ArrayBuffer} bundle
 */
function install(fileSystem, bundle) {
  const indexSize = new DataView(bundle).getUint32(0, true);
  const index = JSON.parse(new TextDecoder().decode(new Uint8Array(bundle, 4, indexSize)));
  let offset = 4 + indexSize;
  let made = "";
  for (const [name, size] of index) {
    const path = `${MODULES}/${name}`;
    const parent = path.slice(0, path.lastIndexOf("/"));
    if (parent !== made) fileSystem.mkdirTree((made = parent));
    fileSystem.writeFile(path, new Uint8Array(bundle, offset, size), { canOwn: true });
    offset += size;
  }
}

/**
 * Give Pyodide from memory the two files that it would fetch.
 * @param {WebAssembly.Module} wasm
 */
function replaceFetching(wasm) {
  // The standard library is installed as plain files, which import faster than a zip's.
  globalThis.fetch = async () => new Response(EMPTY_ZIP);
  WebAssembly.instantiateStreaming = async (_, imports) => {
    try {
      return { module: wasm, instance: await WebAssembly.instantiate(wasm, imports) };
    } catch (error) {
      die(error); // Pyodide would only log it, and wait for ever.
      throw error;
    }
  };
}

/**
 * @param {Assets} assets
 * @returns {Promise<Answerer>}
 */
async function startPython(assets) {
  report("Unpacking", 0.1);
  const [wasm, standard, warchest, loader, runtime, lock] = await Promise.all([
    unpacked(assets.wasm).then((bytes) => WebAssembly.compile(bytes)),
    unpacked(assets.standard),
    unpacked(assets.warchest),
    imported(assets.loader),
    imported(assets.runtime),
    unpackedText(assets.lock).then(JSON.parse),
  ]);
  report("Starting Python", 0.35);
  replaceFetching(wasm);
  const pyodide = await loader.loadPyodide({
    indexURL: "file:///pyodide/",
    createPyodideModule: runtime.default,
    lockFileContents: lock,
    env: { PYTHONPATH: MODULES },
    /** @param {MemoryFiles} fileSystem */
    fsInit(fileSystem) {
      install(fileSystem, standard);
      install(fileSystem, warchest);
      fileSystem.writeFile(LIBRARIES, decoded(assets.libraries), { canOwn: true });
    },
  });
  report("Loading the rules", 0.7);
  pyodide.pyimport("sys").path.append(LIBRARIES);
  const answer = pyodide.pyimport("warchest.web.worker").answer;
  return ({ name, json, files }) => {
    const proxy = answer(name, json, files, report);
    const [answerJson, answerFiles] = proxy.toJs();
    proxy.destroy();
    return { kind: "answer", json: answerJson, files: answerFiles };
  };
}

/** @type {Promise<Answerer> | undefined} */
let python;

onmessage = ({ data }) => {
  if (python) {
    python.then((answer) => send(answer(data))).catch(die);
  } else {
    python = startPython(data);
    python.then(() => send({ kind: "answer", json: "", files: [] }), die);
  }
};
