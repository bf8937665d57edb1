"""Train through ESPnet's runner, and pack the result."""

import os
import sys

# ESPnet imports g2p_en when it can, and that starts a download which nothing here needs.
sys.modules.setdefault("g2p_en", None)  # type: ignore[arg-type]
# An epoch has more kernel shapes than oneDNN keeps by default.
os.environ.setdefault("ONEDNN_PRIMITIVE_CACHE_CAPACITY", "16384")
