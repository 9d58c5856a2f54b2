"""Prints one step's script from action.yml or a workflow. For "workflow", prints all of action.yml as one, since
actionlint checks only those. Usage: action.py STEP [WORKFLOW]"""

import sys
from pathlib import Path

import yaml

action = yaml.safe_load((Path(__file__).parents[3] / "action.yml").read_text())
steps = action["runs"]["steps"]
if len(sys.argv) > 2:
    (job,) = yaml.safe_load(Path(sys.argv[2]).read_text())["jobs"].values()
    steps = job["steps"]
if sys.argv[1] == "workflow":
    inputs = {name: {**each, "type": "string"} for name, each in action["inputs"].items()}
    outputs = {name: each["value"] for name, each in action["outputs"].items()}
    job = {"runs-on": "ubuntu-latest", "outputs": outputs, "steps": steps}
    print(yaml.safe_dump({"on": {"workflow_call": {"inputs": inputs}}, "jobs": {"action": job}}))
else:
    print(next(step["run"] for step in steps if step.get("name") == sys.argv[1]))
