"""From data directories to a packed voice, through ESPnet's runner.

`features` and `dump` write what the runner reads, `task` and `vocoder_task` train, and `export` and
`vocoder_export` write ONNX. `stock` trains the model inside one of ESPnet's own recipes instead.
"""

import os
import sys

# ESPnet imports g2p_en when it can, and that starts a download which nothing here needs.
sys.modules.setdefault("g2p_en", None)  # type: ignore[arg-type]
# An epoch has more kernel shapes than oneDNN keeps by default.
os.environ.setdefault("ONEDNN_PRIMITIVE_CACHE_CAPACITY", "16384")
