#!/usr/bin/env bash
# Installs, under .consumers/, the programs that read our exports back in tests/writers and that
# cannot be ordinary dev dependencies. Run it with the project's virtual environment active.
set -euo pipefail
cd "$(dirname "$0")/.."
mkdir -p .consumers
echo '*' > .consumers/.gitignore

install() {
    local folder=".consumers/$1"
    shift
    if python -m pip --version > /dev/null 2>&1; then
        python -m pip install --quiet --disable-pip-version-check --upgrade --target "$folder" "$@"
    else
        uv pip install --quiet --target "$folder" "$@"
    fi
}

# BEIR's loader needs only tqdm, though the package asks for a whole retrieval stack.
install beir --no-deps beir==2.2.0
# The SQuAD reader was removed in transformers 5, which training needs.
install squad --no-deps --no-compile transformers==4.57.6 tokenizers==0.22.1 huggingface-hub==0.36.0
npm install --silent --no-save --no-audit --no-fund --ignore-scripts --prefix .consumers gift-pegjs@1.0.2
