"""The third front: life3d in a browser.

`worker/` is the Python that runs there, `page/` is the TypeScript that shows it, and `site/` puts
both into a folder of static files.
"""
