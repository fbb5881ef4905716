"""People at the table, each in a context of one real Chromium.

`TEST_CHROMIUM` names the browser. `TEST_SCREENSHOTS` names a folder in which to save each screen that is
inspected: narrow and wide, light and dark.
"""

import os
import shutil
from itertools import product
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.contracts.api_names import API_NAMES

AXE = Path(__file__).parents[2] / "node_modules" / "axe-core" / "axe.min.js"
PHONE, DESK = {"width": 390, "height": 844}, {"width": 1280, "height": 800}
PATIENCE_MS = 20_000
# By this name the page is no secure context, and lacks what it would lack on a local network.
HOST = "table.test"
FLAGS = [
    f"--host-resolver-rules=MAP {HOST} 127.0.0.1",
    "--no-proxy-server",
    "--disable-gpu",
    "--disable-quic",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]
VIOLATIONS = """async () => (await axe.run({preload: false, resultTypes: ["violations"]})).violations
    .map(({id, nodes}) => [id, nodes[0].html, nodes[0].failureSummary])"""
# A run of more letters than any name has may have to be broken.
BROKEN_WORDS = """() => {
    const broken = [], word = new Range(), texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
    while (texts.nextNode()) for (const {0: letters, index} of texts.currentNode.data.matchAll(/\\p{L}+/gu)) {
        word.setStart(texts.currentNode, index);
        word.setEnd(texts.currentNode, index + letters.length);
        const lines = new Set([...word.getClientRects()].map(({top}) => top));
        if (lines.size > 1 && letters.length <= 20 && !texts.currentNode.parentElement.closest(".unseen, .toast, code"))
            broken.push(letters);
    }
    return broken;
}"""
IN_OWN_LANGUAGE = """async (english) => {
    const [{ WORDING }, { language }] = await Promise.all([import("/table/wording.js"), import("/table/language.js")]);
    return (language() === "es" && Object.values(WORDING).find(([, en]) => en === english)?.[0]) || english;
}"""
# Whatever any test puts on the table's screen is read for the API's names, and for a path such as "items.0: ".
WATCH_FOR_API_NAMES = f"""if (location.pathname === "/") new MutationObserver((changes) => {{
    for (const added of changes.flatMap(({{addedNodes}}) => [...addedNodes])) {{
        const texts = document.createNodeIterator(added, NodeFilter.SHOW_TEXT);
        for (let text; text = texts.nextNode(); )
            if (/\\b({"|".join(API_NAMES)})\\b|^[a-z]+(\\.\\w+)+: /.test(text.data))
                console.error(`A name from the API is on the screen: ${{text.data}}`);
    }}
}}).observe(document, {{childList: true, subtree: true}})"""


class Person:
    """Finds things as a person does, by role and name, and in the dialog while one is open."""

    def __init__(self, page):
        self.page = page
        self.errors = []
        self.excused = ()
        self.log = page.locator(".log li")
        page.on("pageerror", lambda error: self.errors.append(error.stack))
        # Chromium reports each breach of the content security policy here too.
        page.on("console", lambda said: said.type == "error" and self.errors.append(said.text))

    @property
    def view(self):
        return self.page.locator("dialog[open], body:not(:has(dialog[open])) :is(.screen, .home, .alone)")

    def button(self, name):
        return self.view.get_by_role("button", name=name, exact=True)

    def press(self, *names):
        for name in names:
            # One that is still opening its dialog may have the same name as the one in that dialog.
            self.button(name).and_(self.page.locator(":not([aria-busy=true])")).click()

    def follow(self, name):
        self.view.get_by_role("link", name=name).click()

    def tab(self, name):
        self.page.get_by_role("navigation").get_by_role("link", name=name).click()

    def field(self, label):
        return self.view.get_by_label(label, exact=True)

    def fill(self, values):
        for label, value in values.items():
            self.field(label).fill(str(value))

    def choose(self, name):
        self.view.get_by_role("radio", name=name).check()

    def unfold(self):
        self.view.get_by_text("More options").click()

    def submit(self, name):
        """Send a dialog's form, and wait for it to close."""
        self.view.locator("form").get_by_role("button", name=name, exact=True).click()
        expect(self.page.locator("dialog")).to_have_count(0)

    def says(self, english):
        """A phrase of the page's, in this person's language. Any other text stays as it is."""
        return self.page.evaluate(IN_OWN_LANGUAGE, english)

    def reach(self, control):
        """Press Tab until a control has the focus."""
        expect(control).to_be_visible()
        for _ in range(80):
            if control.evaluate("(control) => control === document.activeElement"):
                return control
            self.page.keyboard.press("Tab")
        raise AssertionError(f"Tab does not lead to {control}")

    def key_in(self, *names):
        for name in names:
            self.reach(self.button(self.says(name)).and_(self.page.locator(":not([aria-busy=true])")))
            self.page.keyboard.press("Enter")

    def type_in(self, label, text):
        self.reach(self.field(self.says(label)))
        self.page.keyboard.press("Control+A")
        self.page.keyboard.type(text)

    def roll(self, faces):
        self.field("I roll my own dice").check()
        self.fill({"Faces": faces})
        self.press("Roll")

    def sees(self, text):
        expect(self.view).to_contain_text(text, use_inner_text=True, ignore_case=True)

    def hears(self, text):
        expect(self.log.first).to_contain_text(text)

    def inspect(self, name):
        """Hold the screen to axe-core, to whole words, and to the width of its window."""
        page = self.page
        if not page.evaluate("'axe' in window"):
            page.evaluate(AXE.read_text(encoding="utf-8"))
        assert page.evaluate(VIOLATIONS) == []
        assert page.evaluate(BROKEN_WORDS) == []
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
        if folder := os.environ.get("TEST_SCREENSHOTS"):
            self._photograph(Path(folder), name)

    def _photograph(self, folder, name):
        page, size = self.page, self.page.viewport_size
        name += "-" + page.locator("html").get_attribute("lang")
        whole = not page.locator("dialog[open], .till").count()
        for viewport, scheme in product((PHONE, DESK), ("light", "dark")):
            page.set_viewport_size(viewport)
            page.emulate_media(color_scheme=scheme)
            page.screenshot(path=folder / f"{viewport['width']}-{scheme}-{name}.png", full_page=whole)
        page.set_viewport_size(size)


@pytest.fixture(scope="session")
def chromium():
    names = (os.environ.get("TEST_CHROMIUM"), "chromium", "chromium-browser", "google-chrome")
    program = next(filter(None, (shutil.which(name) for name in names if name)), None)
    assert program, "Install Chromium, or name it with TEST_CHROMIUM."
    assert AXE.exists(), "Run `npm install` for axe-core."
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program, args=FLAGS)
        yield browser
        browser.close()


@pytest.fixture(params=["en-GB", "es-ES"])
def locale(request):
    return request.param


@pytest.fixture
def visit(chromium, api):
    """Opens the page as someone new: with a member's link, with an address, or with nothing."""
    people = []

    def visit(member=None, *, address=None, server=api, wide=False, **options):
        defaults = {"locale": "en-GB", "viewport": DESK if wide else PHONE, "reduced_motion": "reduce"}
        context = chromium.new_context(**defaults | options)
        context.set_default_timeout(PATIENCE_MS)
        context.add_init_script(WATCH_FOR_API_NAMES)
        people.append(person := Person(context.new_page()))
        fragment = f"#join={member.token}" if member else ""
        person.page.goto(address or f"http://{HOST}:{server.port}/{fragment}")
        return person

    yield visit
    errors = [
        error for each in people for error in each.errors if not any(part in error for part in each.excused)
    ]
    for person in people:
        person.page.context.close()
    assert errors == []
