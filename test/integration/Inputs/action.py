"""Prints a part of action.yml: one step's script, or all steps as a workflow, since actionlint checks only those."""

import sys
from pathlib import Path

import yaml

action = yaml.safe_load((Path(__file__).parents[3] / "action.yml").read_text())
steps = action["runs"]["steps"]
if sys.argv[1] == "workflow":
    inputs = {name: {**each, "type": "string"} for name, each in action["inputs"].items()}
    outputs = {name: each["value"] for name, each in action["outputs"].items()}
    job = {"runs-on": "ubuntu-latest", "outputs": outputs, "steps": steps}
    print(yaml.safe_dump({"on": {"workflow_call": {"inputs": inputs}}, "jobs": {"action": job}}))
else:
    print(next(step["run"] for step in steps if step["name"] == sys.argv[1]))
