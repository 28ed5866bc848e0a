import shutil

import pytest

from rolecast.formats import tables

playwright = pytest.importorskip("playwright.sync_api", reason="needs the playwright package")
expect = playwright.expect
expect.set_options(timeout=60_000)

MARKUP = "<img src=x onerror=alert(1)>"


@pytest.fixture(scope="module")
def browser():
    if not (path := shutil.which("chromium") or shutil.which("chromium-browser")):
        pytest.skip("needs Chromium on PATH")
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=path)


@pytest.fixture
def page(browser, server):
    """A page that must raise no error and ask nothing of another site."""
    with browser.new_context(base_url=server) as context:
        page, faults = context.new_page(), []
        page.on("pageerror", lambda error: faults.append(error))
        page.on("request", lambda request: server in request.url or faults.append(request.url))
        yield page
        assert faults == []
        assert page.locator("main img").count() == 0


def test_read_by_keyboard(page):
    page.goto("/")
    for _ in range(6):  # the four views, the API link, the text
        page.keyboard.press("Tab")
    page.keyboard.press("ControlOrMeta+a")
    page.keyboard.insert_text(f"She said the vet fed the puppy. They wrote {MARKUP} there.")
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(page.locator(".rc-verb", has_text="feed")).to_be_visible()
    expect(page.locator(".rc-that")).to_contain_text("(that)")
    expect(page.locator("#drawing")).to_contain_text("onerror")


def test_explore_follows_typing(page):
    page.goto("/#explore")
    patients = page.locator("#likely-patient")
    expect(patients.get_by_role("button")).to_have_count(8)
    before = patients.text_content()
    page.locator("#explore-form [name=verb]").fill("drink")
    expect(patients).not_to_have_text(before)
    word = patients.get_by_role("button").first.evaluate("button => button.firstChild.data")
    patients.get_by_role("button").first.press("Enter")
    expect(page.locator("#explore-form [name=patient]")).to_have_value(word)


def test_norm_scores_a_dropped_file_sorts_plots_and_downloads(page, tmp_path):
    text = f"id;condition;verb;role;filler\n007;{MARKUP};eat;patient;idea\n008;good;eat;patient;bread\n"
    page.goto("/#norm")
    make = "text => { const data = new DataTransfer(); data.items.add(new File([text], 'a.csv')); return data }"
    page.dispatch_event("#upload-form", "drop", {"dataTransfer": page.evaluate_handle(make, text)})
    expect(page.locator("#scores td").nth(1)).to_have_text(MARKUP)
    expect(page.locator("#plot circle")).to_have_count(2)
    expect(page.locator("#plot")).to_contain_text("good: mean")
    page.get_by_role("button", name="fit", exact=True).press("Enter")
    expect(page.locator("#scores td").first).to_have_text("008")
    with page.expect_download() as download:
        page.get_by_role("button", name="Download Excel").click()
    assert tables.load(download.value.path())["id"].tolist() == ["007", "008"]

    (tmp_path / "bad.csv").write_text("verb,filler\neat,bread")
    page.set_input_files("[name=file]", tmp_path / "bad.csv")
    expect(page.locator("#norm-view .error")).to_contain_text("no column named 'role'")
    expect(page.locator("#scores")).to_be_hidden()


def test_say_an_event_and_a_form(page):
    page.goto("/#say")
    best = page.locator("#sentences li span").first
    expect(best).to_have_text("The chef cut the bread with a knife.")
    page.locator("#say-event [name=patient]").fill(f'"{MARKUP}"')
    expect(best).to_contain_text(MARKUP)
    page.get_by_label("a logical form").check()
    page.locator("#say-form [name=that]").select_option("always")
    expect(best).to_have_text("The waiter said that the chef burned the toast.")


def test_every_view_fits_a_narrow_dark_screen(page):
    page.set_viewport_size({"width": 340, "height": 700})
    page.emulate_media(color_scheme="dark")
    for address, shown in {
        "/#read": ".rc-verb",
        "/#explore": "#likely-agent li",
        "/#say": "#sentences li",
        "/#norm": "#scores td",
        "/docs": "#routes table",
    }.items():
        page.goto(address)
        if address == "/#norm":
            page.get_by_role("button", name="Design").click()
        expect(page.locator(shown).first).to_be_visible()
        assert page.evaluate("document.documentElement.scrollWidth") <= 340, address
        expect(page.locator("body")).to_have_css("background-color", "rgb(21, 24, 30)")
