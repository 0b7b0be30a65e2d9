# shellcheck shell=bash
# What the other scripts share. All that it prints goes to standard error.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
export CCACHE_BASEDIR=$root

# install_packages GROUP...: installs whatever is missing from those groups of packages.txt.
install_packages() {
    local wanted=() missing=() group names package
    while read -r group names; do
        if [[ -n $group && " $* " == *" $group "* ]]; then read -ra wanted <<<"${wanted[*]} $names"; fi
    done <"$root/scripts/packages.txt"

    if ! command -v apt-get >/dev/null || ! command -v dpkg-query >/dev/null; then
        if [[ ! -f $root/build/release/build.ninja ]]; then
            echo "This system has no apt-get. Install its equivalents of these Debian packages: ${wanted[*]}" >&2
        fi
        return
    fi
    local installed
    installed=$(dpkg-query -W -f='${db:Status-Status} ${Package}\n' "${wanted[@]}" 2>/dev/null || true)
    for package in "${wanted[@]}"; do
        [[ $'\n'$installed$'\n' == *$'\n'"installed $package"$'\n'* ]] || missing+=("$package")
    done
    ((${#missing[@]} > 0)) || return 0

    local apt=(env DEBIAN_FRONTEND=noninteractive apt-get -q)
    ((EUID == 0)) || apt=(sudo "${apt[@]}")
    echo "Installing: ${missing[*]}" >&2
    "${apt[@]}" update >&2 || true
    "${apt[@]}" install -y --no-install-recommends "${missing[@]}" >&2 && return
    echo "Could not install them. As root, run: apt-get install ${missing[*]}" >&2
    return 1
}

# build PRESET: configures and builds everything in it.
build() {
    (cd "$root" && cmake --preset "$1" --log-level=WARNING >/dev/null && cmake --build --preset "$1") >&2
}

# Sets what the tests read: where the corpus is, if it is there, and the property tests' seed.
prepare_tests() {
    if [[ -z ${FIRSTHAND_CORPUS:-} && -d $root/../shared/corpus ]]; then
        export FIRSTHAND_CORPUS=$root/../shared/corpus
    fi
    export RC_PARAMS=${RC_PARAMS:-seed=1}
}
