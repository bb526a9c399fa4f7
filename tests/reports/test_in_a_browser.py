import openpyxl

from chromium import open_browser, wait_for
from report_pages import classified

WIDTHS = "return Array.from(document.querySelectorAll(arguments[0]), n => n.offsetWidth)"


def test_a_phone_shows_every_label_gives_texts_room_and_saves_the_mistakes(tmp_path):
    label = "信用卡账单分期_{}".format
    rows = [("我想把这个月的账单分期" * 3, label(n), label(n + 1), 0.9) for n in range(45)]
    path, saved = classified(rows).write_report(tmp_path / "r.html"), tmp_path / "mistakes.xlsx"
    with open_browser() as browser:
        phone = {"width": 390, "height": 800, "deviceScaleFactor": 1, "mobile": False}
        browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", phone)
        downloads = {"behavior": "allow", "downloadPath": str(tmp_path)}
        browser.execute_cdp_cmd("Browser.setDownloadBehavior", downloads)
        browser.get(path.as_uri())
        browser.find_element("css selector", "summary").click()
        names = browser.execute_script(WIDTHS, ".classes > .class .figures > :first-child")
        cells = browser.execute_script(WIDTHS, "[open] .mistakes td, body > .mistakes td")
        assert len(names) == 46 and min(names + cells) > 300
        assert browser.execute_script("return document.documentElement.scrollWidth") <= 390
        browser.find_element("partial link text", "Save every mistake").click()
        wait_for(saved.exists)
    assert openpyxl.load_workbook(saved).active.max_row == 1 + len(rows)
