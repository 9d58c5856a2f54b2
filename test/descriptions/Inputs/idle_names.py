"""idle_names.py DESCRIPTION ABSENT SOURCE FLAGS...: fails on the description's names that the parse of SOURCE lacks.

This finds a name that its library has moved to another scope, which is still spelled in the headers. ABSENT is a
comma-separated list of files with the words and names that this release or build is known to lack.
"""

import re
import subprocess
import sys
from pathlib import Path


def main(description, absent, source, *flags):
    lines = [line for file in absent.split(",") for line in Path(file).read_text().splitlines()]
    known = {word for line in lines if not line.startswith("//") for word in line.split()}
    options = [
        "--verbose",
        "--all-branches=false",
        f"--config={{CheckOptions: {{gpu-tidy.Libraries: '{description}'}}}}",
    ]
    audit = subprocess.run(["gpu-tidy", *options, source, "--", *flags], capture_output=True, text=True)
    if audit.returncode:
        sys.exit(audit.stdout + audit.stderr)
    idle = re.findall(r"^  \S+\.yaml: (.*)", audit.stderr, re.MULTILINE)
    if unknown := [name for name in idle if not known & {name, *re.findall(r"\w+", re.sub(r"\{.*?\}", " ", name))}]:
        sys.exit("\n".join([*unknown, "Mend these names or, if this release lacks them, add them to other-releases/."]))


if __name__ == "__main__":
    main(*sys.argv[1:])
