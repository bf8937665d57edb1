#!/usr/bin/env bash
# Make the checkout's .venv, with the recipe's and the tests' packages, unless it is up to date.
set -euo pipefail
cd -P "$(dirname "$0")/.."

cmp -s setup.py .venv/installed_from && exit 0

# ESPnet needs Python 3.12 or 3.13. If there is none, uv downloads one.
python=3.12
for version in 3.13 3.12; do
    found=$(PYENV_VERSION=${version} "python${version}" -c 'import sys; print(sys.executable)' \
        2>/dev/null) && python=${found}
done

echo "Installing ESPnet, PyTorch and this package into ${PWD}/.venv (several GB, once)"
if ! uv=$(command -v uv); then
    python3 -m pip install --quiet --upgrade --target .uv uv
    uv=.uv/bin/uv
fi
[[ -x .venv/bin/python ]] || "${uv}" venv --quiet --clear --python "${python}" .venv
"${uv}" pip install --compile-bytecode --python .venv/bin/python --editable '.[recipe,test]'
cp setup.py .venv/installed_from
