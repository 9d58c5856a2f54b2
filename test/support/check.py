"""Checks a file's findings and fixes against the FileCheck lines in it. See docs/testing.md."""

import argparse
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

DIAGNOSTIC = re.compile(r"(?:\S.*?:\d+:\d+: )?(?:warning|error|note): (?!FIX-IT |this fix will not)")
EXPECTATION = re.compile(rb"[ \t]*// (?:RUN|[A-Z-]*(?:CHECK|FIXED|LEFT)[A-Z0-9-]*)(?:\{LITERAL\})?:[^\r\n]*")


def findings(file, options, flags, through_tool):
    if through_tool:
        # The tests beside this one are no part of its program.
        program = ["gpu-tidy", "--whole-program=false"]
    else:
        program = ["clang-tidy", "--quiet", f"--load={os.environ['GPU_TIDY_PLUGIN']}"]
        program += ["--extra-arg=-U__clang_analyzer__"]
        if not any(each.startswith("--checks") for each in options):
            program += ["--checks=-*,gpu-*"]
    result = subprocess.run([*program, *options, file, "--", *flags], capture_output=True, text=True, errors="replace")
    found = "".join(line for line in result.stdout.splitlines(keepends=True) if DIAGNOSTIC.match(line))
    fixing = any(each.startswith("--fix") for each in options)
    allowed = {0} if not (through_tool and found) else {0, 1} if fixing else {1}
    if result.returncode not in allowed and not (result.returncode == 1 and "error: " in found):
        sys.exit(f"{result.stdout}{result.stderr}{program[0]} exited with {result.returncode}")
    return found


def prefixes_in(test, prefixes):
    text = test.read_text(errors="replace")
    return [
        each for each in prefixes.split(",") if re.search(rf"(?<![\w-]){each}(-[A-Z]+(-\d+)?)?(\{{LITERAL\}})?:", text)
    ]


def file_check(test, prefixes, text, *options):
    command = ["FileCheck", test, f"--check-prefixes={','.join(prefixes)}", "--allow-empty", *options]
    if subprocess.run(command, input=text, text=True).returncode:
        sys.exit(1)


def expect_only(test, prefixes, found, kinds="warning|error"):
    if used := prefixes_in(test, prefixes):
        file_check(test, used, found, "--implicit-check-not={{(^|: )(" + kinds + "): }}")
    elif found:
        sys.exit(f"{found}{test} has no {prefixes} line, so there must be no finding")


def main():
    parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False)
    parser.add_argument("file", type=Path)
    parser.add_argument("--scratch", type=Path, required=True)
    parser.add_argument("--mode", choices=["messages", "fix", "no-fix"], default="messages")
    parser.add_argument("--tool", action="store_true", help="run gpu-tidy instead of the plugin")
    parser.add_argument("--all-notes", action="store_true", help="allow no other note either")
    parser.add_argument("--prefixes", default="CHECK")
    parser.add_argument("--fixed-prefixes", default="FIXED")
    parser.add_argument("--left-prefixes", default="LEFT")
    parser.add_argument("--fix-notes", action="store_true")
    parser.add_argument("--option", action="append", default=[], metavar="KEY=VALUE", help="a check option")
    words = sys.argv[1:]
    split = words.index("--") if "--" in words else len(words)
    args, options = parser.parse_known_args(words[:split])
    flags = words[split + 1 :]
    if args.option:
        pairs = ", ".join("{}: '{}'".format(*each.split("=", 1)) for each in args.option)
        options.append(f"--config={{CheckOptions: {{{pairs}}}}}")
    kinds = "warning|error|note" if args.all_notes else "warning|error"

    if args.mode == "messages":
        expect_only(args.file, args.prefixes, findings(args.file, options, flags, args.tool), kinds)
        if not args.tool:
            # The two instantiate templates differently. The plugin sees one configuration.
            found = findings(args.file, [*options, "--all-branches=false"], flags, through_tool=True)
            expect_only(args.file, args.prefixes, found, kinds)
        return

    # The copy has no expectations in it, or each would match itself.
    shutil.rmtree(args.scratch, ignore_errors=True)
    args.scratch.mkdir(parents=True)
    if args.tool:
        # A fix is tried with every file of the checkout that may include the edited one.
        subprocess.run(["git", "init", "-q", args.scratch], check=True)
    copy = args.scratch / args.file.name
    original = EXPECTATION.sub(b"", args.file.read_bytes())
    copy.write_bytes(original)
    flags += ["-iquote", str(args.file.parent)]
    found = findings(copy, [*options, "--fix-notes" if args.fix_notes else "--fix"], flags, args.tool)
    if args.mode == "no-fix" or prefixes_in(args.file, args.prefixes):
        expect_only(args.file, args.prefixes, found, kinds)

    if args.mode == "no-fix":
        if copy.read_bytes() != original:
            sys.exit(f"{found}a fix was made: see {copy}")
        return
    if copy.read_bytes() == original:
        sys.exit(f"{found}no fix was made")
    file_check(args.file, args.fixed_prefixes.split(","), copy.read_text(errors="replace"))
    # clang-tidy reports every compiler error, so this also compiles the result.
    expect_only(args.file, args.left_prefixes, findings(copy, options, flags, through_tool=False))


if __name__ == "__main__":
    main()
