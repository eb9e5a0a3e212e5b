"""Adds to an unpacked wheel the licences of the libraries that auditwheel has put into it.

It runs in the conda environment that they came from.
"""

import json
import re
import shutil
import sys
from pathlib import Path

wheel = Path(sys.argv[1])
[metadata] = wheel.glob("*.dist-info")
packages = [json.loads(file.read_text()) for file in Path(sys.prefix, "conda-meta").glob("*.json")]
for library in (wheel / "qubic.libs").iterdir():
    original = "lib/" + re.sub(r"-[0-9a-f]{8}\b", "", library.name)
    [package] = (each for each in packages if original in each["files"])
    licences = Path(package["extracted_package_dir"], "info/licenses")
    shutil.copytree(licences, metadata / "licenses" / package["name"], dirs_exist_ok=True)
