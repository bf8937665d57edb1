#!/usr/bin/env bash
# Make the environment if need be, and run the tests. Arguments go to pytest.
set -euo pipefail
cd "$(dirname "$0")/.."

local/make_env.sh
# A file's tests share its slow fixtures, so each file stays in one process.
OMP_NUM_THREADS=1 exec .venv/bin/python -m pytest -q -n 2 --dist loadfile "$@"
