"""Builds, grades and releases the homeworks. For staff only: it holds the answers."""

import sys

# Otter imports jsonschema, which spends two seconds compiling this optional grammar for a check
# of web addresses that no notebook needs. None makes that import fail, and jsonschema goes on.
sys.modules.setdefault("rfc3987_syntax", None)  # type: ignore[arg-type]
