"""The front that runs in the browser's worker, under Pyodide."""
