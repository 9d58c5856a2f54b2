"""check_pages.py PROJECT: fails on what the manual leaves out or links to in vain."""

import re
import sys
from pathlib import Path

HEADINGS = ["What it finds", "Why it breaks", "Example", "Use instead", "Fix", "Options", "Known limits"]


def faults(root):
    pages = {page: page.read_text() for page in [root / "README.md", *root.glob("docs/**/*.md")]}

    for check in re.findall(r'^GPU_CHECK\("(.*?)"', (root / "checks/Checks.def").read_text(), re.MULTILINE):
        if re.findall(r"^## (.*)", pages.get(root / f"docs/checks/{check}.md", ""), re.MULTILINE) != HEADINGS:
            yield f"docs/checks/{check}.md must have the headings {HEADINGS}"

    for page, text in pages.items():
        name = page.relative_to(root).as_posix()
        if name != "README.md" and f"({name})" not in pages[root / "README.md"]:
            yield f"README.md does not link to {name}"
        prose = re.sub(r"```.*?```|`[^`]*`", "", text, flags=re.DOTALL)
        for target in re.findall(r"\]\((?!https?:)([^)#]+)", prose):
            if not (page.parent / target).exists():
                yield f"{name} links to {target}, which does not exist"

    for test in root.glob("test/**/*.*"):
        is_limit = test.is_file() and re.search(rb"^(// )?XFAIL: \*", test.read_bytes(), re.MULTILINE)
        if is_limit and not any(test.name in text for text in pages.values()):
            yield f"no page lists the known limit {test.relative_to(root)}"

    parser = "".join(each.read_text() for each in root.glob("checks/libraries/*") if each.suffix in (".cpp", ".def"))
    for key in re.findall(r'(?:mapOptional\(|mapRequired\(|SHAPE_ROLE\(\w+, )"(.*?)"', parser):
        if f"`{key}`" not in pages[root / "docs/frameworks.md"]:
            yield f"docs/frameworks.md does not explain the key '{key}'"


if __name__ == "__main__":
    sys.exit("\n".join(faults(Path(sys.argv[1]))) or None)
