"""Opens a file in gpu-clangd, takes the steps given, and prints what an editor would show after each."""

import argparse

from lsp import Editor


def show(editor, heading, links=False):
    print(f"== {heading}: {len(editor.diagnostics)} shown")
    for each in editor.diagnostics:
        start = each["range"]["start"]
        print(f"{start['line'] + 1}:{start['character'] + 1}: {each['message']} [{each.get('code')}]")
        for note in each.get("relatedInformation", []):
            print(f"  note: {note['message']}")
        for action in editor.actions(each):
            print(f"  {action.get('kind')}: {action['title']}")
        if links and "codeDescription" in each:
            print(f"  link: {each['codeDescription']['href']}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file")
    parser.add_argument("--type", nargs=2, metavar=("OLD", "NEW"), action="append", default=[], help="replace text")
    parser.add_argument("--fix", action="store_true", help="then apply the first quick fix")
    given, for_server = parser.parse_known_args()
    with Editor(["gpu-clangd", *for_server], given.file) as editor:
        show(editor, "opened")
        for old, new in given.type:
            editor.edit(editor.text.replace(old, new))
            show(editor, "typed", given.fix)
        if given.fix:
            actions = (action for each in editor.diagnostics for action in editor.actions(each))
            editor.apply(next(action for action in actions if action.get("kind") == "quickfix"))
            print(editor.text)
            show(editor, "fixed")


if __name__ == "__main__":
    main()
