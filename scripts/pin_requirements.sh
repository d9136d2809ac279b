#!/bin/sh
# Writes requirements.txt anew: the newest versions that pyproject.toml allows.
set -eu
cd "$(dirname "$0")/.."
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
"${PYTHON:-python3}" -m venv "$scratch"
"$scratch/bin/pip" install --quiet '.[dev]'
{
  echo "# Every dependency, development tools included. scripts/pin_requirements.sh writes this file."
  "$scratch/bin/pip" freeze --exclude pnfs
} > requirements.txt
