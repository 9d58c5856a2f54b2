"""unknown_names.py DESCRIPTION PATH...: fails on the description's names that no header spells."""

import fnmatch
import itertools
import re
import sys
from pathlib import Path

import yaml

PROSE_KEYS = {
    "instead",
    "library",
    "remedy",
    "host-copy",
    "device-copy",
    "to-device",
    "to-host",
    "result",
    "where",
    "memory",
    "default",
    "elements",
    "mirror",
    "does",
    "side",
    "operator",
}


def patterns_in(node):
    if isinstance(node, str):
        yield node
    elif isinstance(node, list):
        for each in node:
            yield from patterns_in(each)
    elif isinstance(node, dict):
        yield from patterns_in([value for key, value in node.items() if key not in PROSE_KEYS])


def identifiers_in(places):
    found = set()
    for place in map(Path, places):
        for file in place.rglob("*") if place.is_dir() else [place]:
            if file.is_file():
                text = file.read_text(errors="replace").replace("/* #undef", "")
                code = re.sub(r"//[^\n]*|/\*.*?\*/", "", text, flags=re.DOTALL)
                found.update(re.findall(r"\w+", code))
    return found


def unknown_in(pattern, exists):
    """Few of the products of several {...} groups exist, but each alternative must be in one that does."""
    groups = [each.split(",") for each in re.split(r"[{}]", pattern)]
    names = {choice: "".join(choice) for choice in itertools.product(*groups)}
    real = [choice for choice, name in names.items() if all(map(exists, name.split("::")))]
    for position, group in enumerate(groups):
        for word in group:
            if not any(choice[position] == word for choice in real):
                yield next(name for choice, name in names.items() if choice[position] == word)


def main(description, *places):
    known = identifiers_in(places)

    def exists(word):
        word = "operator" if re.match(r"operator\W", word) else re.split("[ /]", word)[0]
        return word in known or ("*" in word and bool(fnmatch.filter(known, word)))

    patterns = patterns_in(yaml.safe_load(Path(description).read_text()))
    if unknown := sorted({name for pattern in patterns for name in unknown_in(pattern, exists)}):
        sys.exit(
            "\n".join([*unknown, "Mend these names or, if another release has them, add them to other-releases/."])
        )


if __name__ == "__main__":
    main(*sys.argv[1:])
