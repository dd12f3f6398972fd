// Runs pytest in Pyodide, in this checkout, and exits with its status.
//
//     node pytest_in_pyodide.mjs LIBRARIES TEST_WHEELS SCRATCH [PYTEST_ARGUMENT...]
//
// SCRATCH keeps the compiled modules for the next run. Inside Pyodide it is /scratch.

import { join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";

const [libraries, testWheels, scratch, ...pytestArguments] = process.argv.slice(2);
const folders = {
  "/checkout": fileURLToPath(new URL("../..", import.meta.url)),
  "/libraries": join(libraries, "python"),
  "/test-wheels": testWheels,
  "/scratch": scratch,
};

const { loadPyodide } = await import(
  pathToFileURL(join(libraries, "node_modules/pyodide/pyodide.mjs"))
);
const pyodide = await loadPyodide();
for (const [inside, outside] of Object.entries(folders)) {
  pyodide.mountNodeFS(inside, outside);
}
pyodide.globals.set("arguments", pyodide.toPy(pytestArguments));
process.exitCode = pyodide.runPython(`
import os, sys
os.chdir("/checkout")
sys.path += ["/libraries", "/test-wheels"]
sys.dont_write_bytecode, sys.pycache_prefix = False, "/scratch/compiled"
os.environ["HYPOTHESIS_STORAGE_DIRECTORY"] = "/tmp/hypothesis"

import pytest
int(pytest.main([
    "--capture=sys",
    "-p", "no:cacheprovider",
    "-p", "no:faulthandler",
    "-W", "ignore:Unknown config option",
    *arguments,
]))
`);
