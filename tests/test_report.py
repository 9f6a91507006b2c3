"""The HTML report."""

from html.parser import HTMLParser
from pathlib import Path

SHADER = """// </pre><script>alert(1)</script> &amp; <!-- \udce9
float twice(float x) { return x * 2.0; }
void main() {
#ifdef FOG
    gl_FragDepth = twice(0.25) + float(1 <2&&3> 2);
#endif
}
"""
MARKUP = "<img src=x onerror=alert(1)>"


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.tags, self.attributes, self.text = set(), set(), ""
        self.feed(Path(path).read_text(encoding="utf-8"))

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.attributes.update(name for name, _ in attributes)

    def handle_data(self, data):
        self.text += data


def test_it_shows_sources_outputs_counts_passes_and_merged_variants(command, write):
    write("a.frag", SHADER)
    done = command("a.frag", "--variant=FOG", "--variant=X", "-o", "out", "--report=r.html")
    assert len(done.err.splitlines()) == 1  # the remarks go only to the page
    page = Page("r.html")
    assert SHADER.replace("\udce9", "\ufffd") in page.text
    assert all(path.read_text() in page.text for path in Path("out").glob("*.frag"))
    for text in "4 settings, 2 distinct", "FOG !X FOG X", "operations", "FunctionInliner", "bytes":
        assert text in page.text
    assert {"b", "em", "s", "i"} <= page.tags


def test_names_sources_and_messages_stay_text_and_nothing_is_fetched(command, write):
    write(f"src/{MARKUP}.frag", SHADER)
    write("src/bad.frag", f"#error {MARKUP}")
    assert command("src", f"--variant=X={MARKUP}", "-o", "out", "--report=r.html").status == 1
    page = Page("r.html")
    assert f"#error {MARKUP}" in page.text
    assert not page.tags & {"script", "img", "link"}
    assert not page.attributes & {"src", "href", "onerror"}


def test_one_shader_still_goes_to_standard_output(command, write):
    done = command(write("a.frag", SHADER), "--report=r.html")
    assert done.out == command("a.frag").out
    assert done.out in Page("r.html").text
