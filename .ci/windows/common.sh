# What windows-installer and under-wine share: the tools, and a Python for Windows with its packages.
set -euo pipefail
shopt -s extglob

ROOT=$(realpath "$(dirname "${BASH_SOURCE[0]}")/../..")
# Outside the checkout, because Wine's folder holds a link to the whole file system.
WORK=$(realpath -m "${LDAVIZ_WINDOWS_WORK:-${XDG_CACHE_HOME:-$HOME/.cache}/ldaviz-windows}")
PYTHON_VERSION=3.12

if ! command -v micromamba >/dev/null; then
    echo "Install micromamba and put it on PATH: it fetches conda-forge's Python for Windows." >&2
    echo "Debian 12 has no package of it. It is one file, from the mamba project's releases." >&2
    exit 2
fi
mkdir -p "$WORK"

# install_debian_packages PACKAGE...
install_debian_packages() {
    local package missing=() apt=(apt-get)
    for package; do
        [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] || missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    ((EUID == 0)) || apt=(sudo apt-get)
    "${apt[@]}" update
    "${apt[@]}" install -y --no-install-recommends "${missing[@]}"
}

# fetch_for_windows FOLDER PACKAGE...
fetch_for_windows() {
    rm -rf "$1"
    micromamba create --quiet --yes --platform win-64 --override-channels --channel conda-forge --prefix "$@"
}

# fetch_python FOLDER
fetch_python() {
    fetch_for_windows "$1" "python=$PYTHON_VERSION"
    rm -rf "${1:?}"/{bin,lib} # pip, laid out for Linux; to Windows, lib and Lib are one name
}

# install_wheels PYTHON_FOLDER ARGUMENT...
# pip would choose dependencies for the system that it runs on; uv can choose them for Windows.
install_wheels() {
    if [[ ! -x $WORK/tools/bin/uv ]]; then
        install_debian_packages python3-venv ca-certificates
        /usr/bin/python3 -m venv --clear "$WORK/tools"
        "$WORK/tools/bin/pip" install --quiet uv fonttools
    fi
    "$WORK/tools/bin/uv" pip install --quiet --link-mode copy --python "$WORK/tools/bin/python" \
        --python-platform windows --python-version "$PYTHON_VERSION" --target "$1/Lib/site-packages" "${@:2}"
}
