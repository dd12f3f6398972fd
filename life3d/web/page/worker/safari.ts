// Safari 18 accepts WebAssembly's casts of references, and then crashes on them (WebKit bugs 293113
// and 295799). Pyodide has two tiny modules that use them, and does without any that fails to compile.

const EXPORTS = /trampoline_call|JsvError_Check/;

function checked<Bytes extends AllowSharedBufferSource>(bytes: Bytes) {
  const hasCasts = bytes.byteLength < 1000 && EXPORTS.test(new TextDecoder().decode(bytes));
  return hasCasts ? new Uint8Array() : bytes;
}

// Every browser on an iPad has Safari's engine, and none calls itself Chrome or Firefox.
if (!/(Chrome|Firefox)\//.test(navigator.userAgent)) {
  const { compile } = WebAssembly;
  WebAssembly.compile = (bytes) => compile(checked(bytes));
  WebAssembly.Module = new Proxy(WebAssembly.Module, {
    construct: (Module, [bytes]) => new Module(checked(bytes)),
  });
}
