"""Takes the manual's pictures of the page:  python page.py"""

import io
import tempfile
from pathlib import Path

from PIL import Image
from playwright.sync_api import sync_playwright

from life3d.web.site.site import site_files, write_site
from tests.web.browser import PHONE, Tab, device, hosting, launch


def picture_of(tab):
    tab.page.wait_for_timeout(2000)
    return Image.open(io.BytesIO(tab.page.screenshot())).convert("RGB")


def show_tower(tab):
    tab.links_to("source=gosper-gun")
    tab.ask("app.perform(lambda: game.go_to(90))")
    tab.push("Tower", "Fit")
    tab.ask("app.perform(app.clear)")
    return picture_of(tab)


with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
    write_site(Path(folder), site_files({}))
    browser = launch(playwright)
    with hosting(folder) as address:
        tablet = Tab(device(browser, (1280, 720))).open(address)
        show_tower(tablet).save("beside-page.jpg", quality=85, subsampling=0)
        phone = Tab(device(browser, PHONE)).open(address)
        screens = [picture_of(phone)]
        phone.push("Start here")
        screens.append(picture_of(phone))
        phone.push("Back to the free board")
        screens.append(show_tower(phone))
    width, height = PHONE
    row = Image.new("RGB", (3 * width + 40, height), "white")
    for index, screen in enumerate(screens):
        row.paste(screen, (index * (width + 20), 0))
    row.save("phone.jpg", quality=85, subsampling=0)
