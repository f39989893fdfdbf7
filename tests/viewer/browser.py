"""Drives a page in Chromium as a user would: with the mouse, the keys and the address, and by what it shows."""

import io
import math
import os
import shutil
import sys
import time
import unittest
from urllib.parse import parse_qs, urlsplit

SKIP_CODE = 4


def skip(reason):
    print("Skipped:", reason)
    sys.exit(SKIP_CODE)


try:
    from PIL import Image
    from selenium import webdriver
    from selenium.webdriver.chrome.service import Service
    from selenium.webdriver.common.action_chains import ActionChains
    from selenium.webdriver.common.by import By
    from selenium.webdriver.common.keys import Keys
    from selenium.webdriver.support.wait import WebDriverWait
except ImportError as error:
    skip(error)

WINDOW = (1366, 640)
# The tangent of half the vertical field of view.
HALF_VIEW = 0.4


def start_chromium():
    if not shutil.which("chromedriver"):
        skip("there is no chromedriver")
    options = webdriver.ChromeOptions()
    for flag in ["headless=new", "use-angle=swiftshader", "enable-unsafe-swiftshader", "disable-background-networking",
                 "disable-component-update", "disable-dev-shm-usage", "no-proxy-server"]:
        options.add_argument("--" + flag)
    # Chromium refuses to start as root with its sandbox.
    if os.geteuid() == 0:
        options.add_argument("--no-sandbox")
    options.set_capability("goog:loggingPrefs", {"browser": "SEVERE"})
    options.ignore_local_proxy_environment_variables()
    driver = webdriver.Chrome(service=Service(shutil.which("chromedriver")), options=options)
    driver.execute_cdp_cmd("Emulation.setDeviceMetricsOverride",
                           {"width": WINDOW[0], "height": WINDOW[1], "deviceScaleFactor": 1, "mobile": False})
    return driver


def numbers(text):
    return [float(word) for word in text.split(",")]


def dot(a, b):
    return sum(x * y for x, y in zip(a, b))


class ViewerTest(unittest.TestCase):
    """Points are in the coordinates of the input."""

    @classmethod
    def setUpClass(cls):
        cls.driver = start_chromium()
        cls.addClassCleanup(cls.driver.quit)

    def tearDown(self):
        self.assertEqual(self.driver.get_log("browser"), [])

    def open(self, page, address="", up="y"):
        self.up = up
        self.driver.get("about:blank")
        self.driver.get(f"{page.as_uri()}#{address}")
        self.wait(lambda: self.find("body").get_attribute("data-state"))
        self.assertEqual(self.find("body").get_attribute("data-state"), "ready", self.text("#status"))

    def wait(self, condition):
        return WebDriverWait(self.driver, 60, 0.05).until(lambda _: condition())

    def settle(self):
        """Waits until the page has drawn, and has written its address."""
        self.driver.execute_async_script("requestAnimationFrame(() => requestAnimationFrame(() => setTimeout(arguments[0], 250)))")

    # ---- What the page shows

    def find(self, selector):
        return self.driver.find_element(By.CSS_SELECTOR, selector)

    def find_all(self, selector):
        return self.driver.find_elements(By.CSS_SELECTOR, selector)

    def text(self, selector):
        return self.find(selector).text

    def entries(self, section):
        """The labels of a list in the side panel, which it opens."""
        if self.find(f"#{section}").get_attribute("open") is None:
            self.find(f"#{section} summary").click()
        script = "return Array.from(document.querySelectorAll(arguments[0]), (item) => item.textContent)"
        return self.driver.execute_script(script, f"#{section} li")

    def row(self, card, name):
        return self.driver.find_element(By.XPATH, f"//*[@id='{card}']//dt[.='{name}']/following-sibling::dd").text

    def control(self, name):
        return self.find(f"[name={name}]")

    def address(self):
        self.settle()
        return {name: values[-1] for name, values in parse_qs(urlsplit(self.driver.current_url).fragment).items()}

    def picture(self):
        self.settle()
        return Image.open(io.BytesIO(self.driver.get_screenshot_as_png())).convert("RGB")

    def pixel_of(self, point):
        """Where the camera of the address puts a point in the window."""
        *target, away, yaw, pitch = numbers(self.address()["view"])
        way = [a - b for a, b in zip(point, target)]
        if self.up == "z":
            way = [way[1], way[2], way[0]]
        right = [math.cos(yaw), 0, -math.sin(yaw)]
        up = [-math.sin(yaw) * math.sin(pitch), math.cos(pitch), -math.cos(yaw) * math.sin(pitch)]
        back = [math.sin(yaw) * math.cos(pitch), math.sin(pitch), math.cos(yaw) * math.cos(pitch)]
        box = self.find("#canvas").rect
        scale = box["height"] / (2 * HALF_VIEW * (away - dot(way, back)))
        return (round(box["x"] + box["width"] / 2 + dot(way, right) * scale),
                round(box["y"] + box["height"] / 2 - dot(way, up) * scale))

    def pixels_near(self, point, reach):
        x, y = self.pixel_of(point)
        return list(self.picture().crop((x - reach, y - reach, x + reach + 1, y + reach + 1)).getdata())

    def count_near(self, point, reach, colour):
        return sum(math.dist(pixel, colour) < 60 for pixel in self.pixels_near(point, reach))

    # ---- What the user does

    def click_at(self, point):
        x, y = self.pixel_of(point)
        for kind in ["mousePressed", "mouseReleased"]:
            event = {"type": kind, "x": x, "y": y, "button": "left", "clickCount": 1}
            self.driver.execute_cdp_cmd("Input.dispatchMouseEvent", event)

    def press(self, label, within):
        """Clicks the first button whose label has that text."""
        next(button for button in self.find_all(f"#{within} button") if label in button.get_attribute("textContent")).click()

    def choose(self, name, value):
        values = [option.get_attribute("value") for option in self.find_all(f"[name={name}] option")]
        self.control(name).send_keys(Keys.HOME + Keys.DOWN * values.index(value))

    def hold(self, key):
        ActionChains(self.driver).key_down(key).perform()
        time.sleep(0.1)
        ActionChains(self.driver).key_up(key).perform()

    def assert_near(self, a, b, reach):
        self.assertLess(math.dist(a, b), reach, f"{a} is not at {b}")
