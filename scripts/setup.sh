# shellcheck shell=bash
# Set-up that the scripts share. They source this file.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
export binaries="${CARGO_TARGET_DIR:-$root/target}/debug"

say() {
    printf '\n==> %s\n' "$*" >&2
}

install_packages() {
    if ! command -v dpkg-query >/dev/null; then
        say "This is not Debian or Ubuntu. If the next step fails, install your system's forms of: $*"
        return
    fi
    local package missing=() as_root=()
    for package in "$@"; do
        dpkg-query -W -f '${Status}' "$package" 2>/dev/null | grep -q 'ok installed' || missing+=("$package")
    done
    [ ${#missing[@]} -gt 0 ] || return 0
    say "Installing system packages: ${missing[*]}"
    [ "$(id -u)" -eq 0 ] || as_root=(sudo)
    "${as_root[@]}" apt-get update >&2
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends "${missing[@]}" >&2
}

# Cargo shows its own progress. With nothing to build, it prints one line.
cargo_here() {
    if ! command -v cargo >/dev/null; then
        say "Rust is not on PATH. Install version 1.95 or later with rustup, and run this again."
        exit 2
    fi
    (cd "$root" && cargo "$@")
}

build_console() {
    install_packages build-essential
    [ -x "$binaries/rookery" ] || say "Building the console. The first build takes a few minutes."
    cargo_here build --locked --package rookery
}

install_game_packages() {
    install_packages build-essential pkg-config libasound2-dev libudev-dev libwayland-dev libxkbcommon-dev \
        libvulkan1 mesa-vulkan-drivers libxkbcommon-x11-0 libx11-xcb1 libxcursor1 libxi6
}

# Always the whole workspace: another choice of packages would change Bevy's features and rebuild it.
build_everything() {
    install_game_packages
    [ -x "$binaries/rookery-game" ] || say "Building the game. The first build takes about 20 minutes on two cores."
    cargo_here build --locked --workspace
}
