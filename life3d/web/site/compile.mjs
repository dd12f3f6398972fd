// Usage: node compile.mjs PYODIDE_MJS FOLDER
// Compiles the Python in FOLDER with Pyodide itself, since bytecode suits only one version.
import { pathToFileURL } from "node:url";

const [pyodideFile, folder] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(pyodideFile));
const pyodide = await loadPyodide({ env: { PYTHONNODEBUGRANGES: "1" } }); // a sixth smaller
pyodide.mountNodeFS("/source", folder);
const isCompiled = pyodide.runPython(`
import compileall
from py_compile import PycInvalidationMode as Mode
compileall.compile_dir(
    "/source", quiet=1, legacy=True, optimize=2, stripdir="/source",
    invalidation_mode=Mode.UNCHECKED_HASH,  # so that the same source gives the same bytes
)
`);
process.exit(isCompiled ? 0 : 1);
