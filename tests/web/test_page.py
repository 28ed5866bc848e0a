import csv
import re
import shlex
import shutil
import zipfile

import pytest

from rolecast.formats import tables

playwright = pytest.importorskip("playwright.sync_api", reason="needs the playwright package")
expect = playwright.expect
expect.set_options(timeout=120_000)

MARKUP = "<img src=x onerror=alert(1)>"
STALE = re.compile("stale")
OWN_SET = (
    "item,condition,sentence,rt\n1,good,The vet fed the cat.,10\n1,odd,The vet fed the piano.,NA\n"
    "2,good,The boy read the book.,-2.5\n2,odd,The boy read the soup.,9.75\n"
    "3,good,The girl ate the pie.,-10\n3,odd,The girl ate the road.,9.8\n"
)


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
        page.set_default_timeout(120_000)
        page.on("pageerror", lambda error: faults.append(error))
        page.on("request", lambda request: server in request.url or faults.append(request.url))
        yield page
        assert faults == []
        assert page.locator("main img").count() == 0


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def open_norm(page):
    page.goto("/#norm")
    expect(button(page, "Design")).to_be_enabled()


def upload(page, text, name="items.csv", encoding="utf-8"):
    page.set_input_files("[name=file]", {"name": name, "mimeType": "text/csv", "buffer": text.encode(encoding)})


def design(page, verbs):
    page.get_by_label("Verbs").fill(verbs)
    button(page, "Design").click()
    expect(page.locator("#norm-result h2")).to_contain_text("Design")


def sentence_cell(page, row):
    return page.get_by_role("textbox", name=f"sentence, row {row}", exact=True)


def sentences(page):
    return page.locator("#scores [aria-label^='sentence, row']").all_text_contents()


def download(page, name):
    with page.expect_download() as started:
        button(page, name).click()
    return started.value.path()


def downloaded_rows(page, name="Download CSV"):
    return list(csv.DictReader(download(page, name).read_text("utf-8").splitlines()))


def test_read_by_keyboard(page):
    page.goto("/")
    expect(page.locator(".rc-text .rc-odd").first).to_be_visible()
    for _ in range(6):  # the four views, the API link, the text
        page.keyboard.press("Tab")
    page.keyboard.press("ControlOrMeta+a")
    page.keyboard.insert_text(f"She said the vet fed the puppy. They wrote {MARKUP} there.")
    expect(page.locator("#drawing")).to_have_class(STALE)
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(page.locator("#drawing")).to_contain_text("onerror")
    expect(page.locator(".rc-that")).to_contain_text("(that)")
    prose = page.locator(".rc-text").first.text_content()
    for marks in (["She", "the vet fed the puppy"], ["the vet", "the puppy"]):
        page.keyboard.press("Tab")
        page.keyboard.press("Enter")
        expect(page.locator("#drawing mark")).to_have_text(marks)
    assert page.locator("#drawing mark").first.get_attribute("data-role") == "agent"
    assert page.locator(".rc-text").first.text_content() == prose


def test_text_and_its_drawing_come_back_after_leaving(page):
    page.goto("/")
    page.locator("[name=text]").fill("Owls hunt mice.")
    page.get_by_role("link", name="API").click()
    page.wait_for_url("**/docs")
    page.go_back()
    expect(page.locator("[name=text]")).to_have_value("Owls hunt mice.")
    expect(page.locator(".rc-text")).to_contain_text(["Owls hunt mice."])


def test_explore_follows_typing_and_mends_a_word_at_its_field(page):
    page.goto("/#explore")
    agent, patients = page.locator("#explore-form [name=agent]"), page.locator("#likely-patient")
    expect(patients.get_by_role("button")).to_have_count(8)
    agent.fill("barbar")
    expect(page.locator("#about-agent")).to_contain_text("Unknown word")
    agent.press("ArrowDown")
    page.keyboard.press("Enter")
    expect(agent).to_have_value("barber")
    expect(page.locator("#about-agent")).to_contain_text("Fit")
    expect(patients).to_contain_text("hair")
    for _ in range(3):
        page.keyboard.press("Tab")
    expect(page.locator("#explore-form [name=instrument]")).to_be_focused()

    page.reload()
    expect(patients).to_contain_text("hair")
    page.route("**/api/explore", lambda route: route.abort())
    agent.fill("chef")
    expect(page.locator("#explore-view .error")).to_contain_text("No answer")
    expect(page.locator("#explore-form")).to_have_class(STALE)


def test_a_dropped_file_is_scored_and_outlasts_a_bad_one(page):
    text = f"id;condition;verb;role;filler\n007;{MARKUP};eat;patient;idea\n008;good;eat;patient;bread\n"
    open_norm(page)
    make = "text => { const data = new DataTransfer(); data.items.add(new File([text], 'a.csv')); return data }"
    page.dispatch_event("#upload-form", "drop", {"dataTransfer": page.evaluate_handle(make, text)})
    expect(page.locator("#scores td").nth(1)).to_have_text(MARKUP)
    expect(page.locator("#columns summary")).to_contain_text("“filler” as filler")
    expect(page.locator("#plot circle")).to_have_count(2)
    expect(page.locator("#plot")).to_contain_text("good: mean")
    button(page, "fit").press("Enter")
    expect(page.locator("#scores td").first).to_have_text("008")
    assert tables.load(download(page, "Download Excel"))["id"].tolist() == ["008", "007"]

    upload(page, "verb,filler\neat,bread")
    expect(page.locator("#norm-view .error")).to_contain_text("no column named 'role'")
    expect(page.locator("#scores td").first).to_have_text("008")


def test_columns_encoding_and_measure_are_chosen_and_cells_are_edited(page):
    open_norm(page)
    upload(page, "nr,Satz\n1,The café served coffee.\n2,The dog barked.", encoding="cp1252")
    expect(page.locator("#norm-view .error")).to_contain_text("under “Encoding”")
    page.get_by_label("Encoding").select_option("cp1252")
    expect(page.locator("#norm-view .error")).to_contain_text("choose the sentence")
    page.locator("[data-key=Sentence]").select_option(label="Satz")
    expect(page.locator("#scores")).to_contain_text("café")
    page.get_by_role("textbox", name="Satz, row 2").fill("The soup drank the dog.")
    page.keyboard.press("Enter")
    first, second = (float(row["plausibility"]) for row in downloaded_rows(page))
    assert first > 4 > second

    page.locator("[name=measure]").select_option("surprisal")
    expect(page.locator("#scores tbody tr")).to_have_count(9)


def test_an_uploaded_set_is_sorted_edited_and_exported(page):
    open_norm(page)
    upload(page, OWN_SET)
    button(page, "rt").click()
    assert [row["rt"] for row in downloaded_rows(page)] == ["10", "9.8", "9.75", "-2.5", "-10", "NA"]
    before, balance = downloaded_rows(page), downloaded_rows(page, "Download balance")

    sentence_cell(page, 1).fill("")
    page.keyboard.press("Enter")
    expect(page.locator("#norm-view .error")).to_contain_text("row 1: no ")
    expect(button(page, "Download CSV")).to_be_disabled()
    sentence_cell(page, 1).fill("The vet fed the hamster.")
    page.reload()  # before the edit is scored
    expect(page.locator("#scores")).to_contain_text("| hamster")
    after = downloaded_rows(page)
    assert after[0]["filler"] == "hamster" and after[0]["fit"] != before[0]["fit"] and after[1:] == before[1:]
    assert downloaded_rows(page, "Download balance") != balance

    with zipfile.ZipFile(download(page, "Download lists and experiment")) as archive:
        assert "hamster" in archive.read("experiment.html").decode()
    download(page, "Download CSV")
    expect(page.locator("#norm-result .warnings")).to_contain_text("3 items don't divide evenly")
    button(page, "Undo").click()
    assert downloaded_rows(page) == before


def test_items_are_kept_redrawn_and_removed_and_all_outlasts_a_reload(page):
    open_norm(page)
    upload(page, "sentence\nIt rained.")
    expect(page.locator("#scores")).to_contain_text("It rained.")
    page.get_by_label("Add yes/no questions").check()
    design(page, "wash paint stir")
    page.get_by_label("Encoding").select_option("cp1252")  # which must not bring the upload back
    first = sentences(page)

    button(page, "Redraw item 2").click()
    expect(sentence_cell(page, 4)).not_to_have_text(first[3])
    expect(button(page, "Redraw item 2")).to_be_focused()
    second = sentences(page)
    assert second[:2] + second[4:] == first[:2] + first[4:]
    page.get_by_label("Keep item 2").check()
    button(page, "Redraw all but the kept").click()
    expect(sentence_cell(page, 2)).not_to_have_text(first[1])
    third = sentences(page)
    assert third[2:4] == second[2:4]
    button(page, "Remove item 1").click()
    expect(page.locator("#scores tbody tr")).to_have_count(4)

    page.reload()
    expect(page.get_by_label("Keep item 2")).to_be_checked()
    expect(page.get_by_label("Verbs")).to_have_value("wash paint stir")
    expect(page.get_by_label("Add yes/no questions")).to_be_checked()
    button(page, "Undo").click()
    assert sentences(page) == third
    button(page, "Redo").click()
    assert sentences(page) == third[2:]

    page.get_by_label("Filler trials").fill("2")
    button(page, "Add these extras to the set below").click()
    expect(page.locator("#scores")).to_contain_text("practice")
    assert sentences(page)[:4] == third[2:]


def test_only_a_designs_own_roles_are_offered(page):
    open_norm(page)
    page.locator("[name=role]").select_option("instrument")
    page.locator("[name=design]").select_option("reversal")
    expect(page.locator("[name=role] option")).to_have_text(["patient", "agent"])
    expect(page.locator("#about-design")).to_contain_text("swap roles")
    page.locator("[name=design]").select_option("dative")
    page.locator("[name=role]").select_option("recipient")
    page.reload()
    expect(page.locator("[name=role]")).to_have_value("recipient")

    page.on("dialog", lambda dialog: dialog.accept())
    button(page, "Erase it").click()
    expect(page.locator("[name=design]")).to_have_value("typicality")


def test_a_design_goes_on_through_a_download_and_can_be_cancelled(page):
    open_norm(page)
    upload(page, "sentence\nIt rained.")
    expect(page.locator("#scores")).to_contain_text("It rained.")
    page.locator("[name=items]").fill("300")
    button(page, "Design").click()
    assert downloaded_rows(page)[0]["sentence"] == "It rained."
    expect(page.locator("#norm-status")).to_contain_text("of 300")
    button(page, "Cancel").click()
    expect(page.locator("#norm-status")).to_have_text("Cancelled.")
    expect(sentence_cell(page, 1)).to_be_editable()


def test_say_an_event_and_a_form_and_point_at_a_mistake(page):
    page.goto("/#say")
    best, box = page.locator("#sentences li span").first, page.locator("[name=form]")
    expect(best).to_have_text("The chef cut the bread with a knife.")
    page.locator("#say-event [name=patient]").fill(f'"{MARKUP}"')
    expect(best).to_contain_text(MARKUP)
    page.get_by_label("a logical form").check()
    page.locator("#say-form [name=that]").select_option("always")
    page.reload()
    expect(best).to_have_text("The waiter said that the chef burned the toast.")

    box.fill(box.input_value().replace(":obj", ":objj"))
    page.get_by_role("button", name="Go to line 5").click()
    assert box.evaluate("box => box.value.slice(box.selectionStart, box.selectionEnd)").startswith(":objj")
    expect(page.locator("#sentences")).to_have_class(STALE)


def test_every_example_call_works(page, client):
    page.goto("/docs")
    expect(page.locator("#routes")).to_contain_text("Bodies are JSON")
    calls = [shlex.split(call) for call in page.locator("pre").all_text_contents()]
    assert len(calls) == len(client.get("/openapi.json").json()["paths"])
    for _, address, *options in calls:
        options = dict(zip(options[::2], options[1::2], strict=True))
        headers = dict([options["-H"].split(": ")]) if "-H" in options else {}
        content = options.get("-d", OWN_SET) if options else None
        answer = client.request("POST" if options else "GET", address, content=content, headers=headers)
        assert answer.status_code == 200, address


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
            design(page, "cut")
        expect(page.locator(shown).first).to_be_visible()
        assert page.evaluate("document.documentElement.scrollWidth") <= 340, address
        expect(page.locator("body")).to_have_css("background-color", "rgb(21, 24, 30)")
