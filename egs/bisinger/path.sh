# shellcheck shell=bash
# Puts the recipe's Python first on PATH. `bisinger recipe DIR` links DIR/python to the one that
# ran it; a checkout makes its own.
if [[ -d python ]]; then
    PATH=$(cd -P python && pwd):${PATH}
else
    local/make_env.sh
    PATH=$(cd -P local/../.venv/bin && pwd):${PATH}
fi
export PATH
export PYTHONIOENCODING=UTF-8
