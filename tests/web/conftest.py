import shutil

import pytest

from life3d.web.site.site import site_files, write_site
from tests.web.browser import Tab, device, hosting, launch


@pytest.fixture(scope="session")
def site_folder(tmp_path_factory):
    if not shutil.which("npm"):
        pytest.skip("needs npm")
    folder = tmp_path_factory.mktemp("host") / "2年 B組/life"
    write_site(folder, site_files({}))
    return folder


@pytest.fixture(scope="session")
def site(site_folder):
    """The address of a site that lies in a folder of its host."""
    with hosting(site_folder.parents[1]) as address:
        yield address + "2%E5%B9%B4%20B%E7%B5%84/life/"


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import sync_playwright

    if not shutil.which("chromium"):
        pytest.skip("needs Chromium")
    with sync_playwright() as playwright:
        yield launch(playwright)


@pytest.fixture
def new_device(browser):
    """Call it for a device with nothing stored. It moves little, to spare a slow machine."""
    yield lambda *size, **options: device(browser, *size, **{"reduced_motion": "reduce"} | options)
    for context in browser.contexts:
        context.close()


@pytest.fixture
def visit(site, new_device):
    """Call it to open a link on a new device. No error may reach the console."""
    tabs = []

    def open_link(fragment="", *size, **options):
        tabs.append(Tab(new_device(*size, **options)))
        return tabs[-1].open(f"{site}#{fragment}" if fragment else site)

    yield open_link
    assert [error for tab in tabs for error in tab.errors] == []
