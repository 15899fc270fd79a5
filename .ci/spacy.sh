#!/usr/bin/env bash
# Installs spaCy's small English model, which ENT and NES need, in the active environment.
set -euo pipefail
if command -v micromamba > /dev/null; then
    folder=$(mktemp -d)
    trap 'rm -rf "$folder"' EXIT
    micromamba create --quiet --yes --no-deps -p "$folder/model" -c conda-forge \
        spacy-model-en_core_web_sm
    packages=$(python -c 'import sysconfig; print(sysconfig.get_path("purelib"))')
    find "$folder" -name 'en_core_web_sm*' -type d -prune -exec cp -r {} "$packages" \;
else
    python -m spacy download en_core_web_sm
fi
