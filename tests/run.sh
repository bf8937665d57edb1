#!/usr/bin/env bash
# Make the environment if need be, and run the tests. Arguments go to pytest.
set -euo pipefail
cd "$(dirname "$0")/.."

local/make_env.sh
exec .venv/bin/python -m pytest -q "$@"
