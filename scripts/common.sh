# shellcheck shell=bash
# What the scripts share. Sourcing it moves to the repository's root.

cd "$(dirname "${BASH_SOURCE[0]}")/.." || exit

# The largest file takes about 1.5 GiB to compile.
memory_jobs=$(awk '/^MemTotal/ { print int($2 / 1500000) }' /proc/meminfo 2>/dev/null || true)
jobs=$(getconf _NPROCESSORS_ONLN)
if ((${memory_jobs:-$jobs} < jobs)); then jobs=$((memory_jobs > 0 ? memory_jobs : 1)); fi

step() { printf '\n== %s (%d s in)\n' "$*" "$SECONDS"; }

# Installs those of the given Debian packages that are missing, after naming them.
install_packages() {
  if ! command -v apt-get >/dev/null; then
    echo "There is no apt-get here. Going on as if these, or their equivalents, were installed: $*"
    return
  fi
  local package missing=() as_root=()
  for package in "$@"; do
    if [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) != installed* ]]; then
      missing+=("$package")
    fi
  done
  ((${#missing[@]} > 0)) || return 0
  echo "Installing with apt-get: ${missing[*]}"
  if ((EUID != 0)); then
    command -v sudo >/dev/null || { echo "That needs root, and there is no sudo." >&2; return 1; }
    as_root=(sudo)
  fi
  "${as_root[@]}" apt-get update -qq
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -qq -y --no-install-recommends "${missing[@]}" >/dev/null
}

# Makes the directory $1 hold the given conda-forge packages, unless it exists.
install_from_conda_forge() {
  local prefix=$1
  shift
  [[ -d $prefix/conda-meta ]] && return
  if ! command -v micromamba >/dev/null; then
    echo "Debian lacks these, so micromamba is needed to get them from conda-forge: $*" >&2
    return 1
  fi
  echo "Installing from conda-forge into $prefix: $*"
  micromamba create --quiet --yes --prefix "$prefix" --override-channels -c conda-forge "$@"
}

# A compiler or a CMake from elsewhere will do.
install_build_packages() {
  local tools=()
  command -v "${CXX:-c++}" >/dev/null || command -v c++ >/dev/null || tools+=(g++)
  command -v cmake >/dev/null || tools+=(cmake)
  install_packages ${tools[@]+"${tools[@]}"} make libboost-dev libboost-math-dev libfmt-dev \
    libcli11-dev libtomlplusplus-dev libdw-dev "$@"
}

install_test_packages() {
  install_build_packages catch2 libbenchmark-dev git meson ninja-build pkgconf python3 \
    cmark-gfm chromium chromium-driver python3-selenium clang libclang-rt-dev locales procps python3-yaml \
    python3-pytest-benchmark golang-go git-lfs lld mold
  # For the links of another architecture.
  [[ $(uname -m) != x86_64 ]] || install_packages gcc-aarch64-linux-gnu libc6-dev-arm64-cross qemu-user
}
