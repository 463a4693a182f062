# shellcheck shell=bash
# Sourced by the other scripts: finds the tools that they need, and installs any that are missing.

PATH="$PATH:${CARGO_HOME:-$HOME/.cargo}/bin"
TARGET="${CARGO_TARGET_DIR:-$PWD/target}"
TOOLS="${XDG_CACHE_HOME:-$HOME/.cache}/sandtable"

has() { command -v "$1" >/dev/null; }

# Installs from the system's own packages.
install() {
  echo "Installing $*"
  local sudo=sudo
  [ "$(id -u)" != 0 ] || sudo=
  if has apt-get; then $sudo apt-get update -qq && $sudo apt-get install -y -qq "$@"
  elif has brew; then brew install "$1"
  else echo "Please install $*, and run this again." >&2; return 1
  fi
}

# Puts packages from conda-forge in a folder of their own, and that first on the path.
from_conda() {
  local folder="$TOOLS/$1"
  shift
  [ -d "$folder/bin" ] || micromamba create -q -y -p "$folder" -c conda-forge "$@"
  PATH="$folder/bin:$PATH"
}

need_rust() {
  if ! has cargo; then
    echo "Installing Rust with rustup"
    curl --proto '=https' --tlsv1.2 -sSf https://sh.rustup.rs | sh -s -- -y --no-modify-path
  fi
}

# Call this in a subshell, since it may put another Rust on the path.
need_webassembly() {
  [ -d "$(rustc --print target-libdir --target wasm32-unknown-unknown)" ] && return
  [ ! -d "$TOOLS/rust/bin" ] && rustup target add wasm32-unknown-unknown 2>/dev/null && return
  has micromamba || { echo "Please run: rustup target add wasm32-unknown-unknown" >&2; return 1; }
  from_conda rust rust=1.96.0 rust-std-wasm32-unknown-unknown=1.96.0
}

has_node() {
  node -e 'const [a, b] = process.versions.node.split(".").map(Number); process.exit(+!(a === 20 ? b >= 19 : a * 100 + b >= 2212))' 2>/dev/null
}

need_node() {
  if ! has_node; then
    if has micromamba; then from_conda node 'nodejs>=22.12'; else install nodejs npm; fi
    has_node || { echo "Please install Node 22.12 or later from nodejs.org, and run this again." >&2; return 1; }
  fi
  [ web/node_modules/.package-lock.json -nt web/package-lock.json ] || npm ci --prefix web --no-audit --no-fund
}

# Arguments: a Python module, which comes from PyPI under the same name.
need_python_module() {
  export PYTHONPATH="$TOOLS/python${PYTHONPATH:+:$PYTHONPATH}"
  python3 -c "import $1" 2>/dev/null || python3 -m pip install -q --target "$TOOLS/python" "$1"
}

need_chromium() {
  CHROMIUM="${CHROMIUM:-$(command -v chromium chromium-browser google-chrome | head -n 1 || true)}"
  if [ -z "$CHROMIUM" ]; then
    if has apt-get; then install chromium; CHROMIUM="$(command -v chromium)"; else (cd web && npx playwright install chromium); fi
  fi
  export CHROMIUM
}

# Leaves WEBKIT_DRIVER empty where WebKitGTK's driver is neither there nor to be had from apt-get.
need_webkit() {
  if has apt-get && ! { has WebKitWebDriver && has xvfb-run; }; then install webkit2gtk-driver xvfb xauth; fi
  WEBKIT_DRIVER=
  if has WebKitWebDriver && has xvfb-run; then WEBKIT_DRIVER="$(command -v WebKitWebDriver)"; fi
  export WEBKIT_DRIVER
}
