# shellcheck shell=bash
# Sourced by every script: installs what is missing, and configures and builds.

set -euo pipefail

root=$(CDPATH='' cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd -P)
build=$root/build

# Lets ccache keep what uses a precompiled header, and spares it a run of the preprocessor for each miss.
export CCACHE_SLOPPINESS=${CCACHE_SLOPPINESS:-pch_defines,time_macros} CCACHE_DEPEND=1

# Progress goes to standard error, so that a script's output can be piped.
say() { printf '%s\n' "$*" >&2; }

die() {
    say "${0##*/}: $*"
    exit 2
}

# Whether the last column of packages.txt is there.
is_present() {
    local prefix prefixes
    case $1 in
    '<'*)
        IFS=: read -ra prefixes <<<"/usr:/usr/local:/opt/homebrew:${CMAKE_PREFIX_PATH:-/usr}"
        for prefix in "${prefixes[@]}"; do
            [[ -e $prefix/include/${1:1:${#1}-2} ]] && return
        done
        return 1
        ;;
    /*) [[ -e $1 ]] ;;
    *) command -v "$1" >/dev/null ;;
    esac
}

# missing_packages PURPOSE...: prints them on one line.
missing_packages() {
    local purpose package provides missing=''
    while read -r purpose package provides; do
        if [[ -n $purpose && " $* " == *" $purpose "* && "$missing " != *" $package "* ]] && ! is_present "$provides"; then
            missing+=" $package"
        fi
    done <"$root/scripts/packages.txt"
    printf '%s\n' "${missing# }"
}

# install_packages PURPOSE...
install_packages() {
    local missing package unknown='' apt=(env DEBIAN_FRONTEND=noninteractive apt-get -q -o DPkg::Lock::Timeout=120)
    read -ra missing <<<"$(missing_packages "$@")"
    ((${#missing[@]} > 0)) || return 0

    command -v apt-get >/dev/null ||
        die "these are missing, and there is no apt-get to install them (the names are Debian's): ${missing[*]}
Install your system's packages for them and run this again. docs/building.md also shows how to run CMake directly."
    if ((EUID != 0)); then
        command -v sudo >/dev/null ||
            die "packages are missing, and there is no sudo. As root, run: apt-get install ${missing[*]}"
        apt=(sudo "${apt[@]}")
    fi

    say "Installing with apt-get: ${missing[*]}"
    "${apt[@]}" update >&2 || say "apt-get update failed; trying the package lists that are here."
    for package in "${missing[@]}"; do
        [[ $(LC_ALL=C apt-cache policy "$package") =~ Candidate:\ [0-9] ]] || unknown+=" $package"
    done
    if [[ $unknown == *-16* ]]; then
        die "this release has no package for:$unknown
The lint, the sanitizers and the fuzzers use LLVM 16, as in Debian 12 and Ubuntu 24.04.
scripts/test and scripts/demo do not need it."
    elif [[ -n $unknown ]]; then
        die "this release has no package for:$unknown
Debian 12 and later and Ubuntu 24.04 (with \"universe\" enabled) have them all."
    fi
    "${apt[@]}" install -y --no-install-recommends "${missing[@]}" >&2 || die "could not install: ${missing[*]}"
}

# One job for each core, and for each 1.5 GiB of free memory: the largest files take about that to compile.
job_count() {
    local jobs free_kib limit
    if [[ -n ${CMAKE_BUILD_PARALLEL_LEVEL:-} ]]; then
        echo "$CMAKE_BUILD_PARALLEL_LEVEL"
        return
    fi
    jobs=$(nproc 2>/dev/null || getconf _NPROCESSORS_ONLN)
    free_kib=$(awk '/^MemAvailable:/ { print $2 }' /proc/meminfo 2>/dev/null || true)
    limit=$(cat /sys/fs/cgroup/memory.max 2>/dev/null || true)
    if [[ $limit =~ ^[0-9]+$ ]] && ((limit / 1024 < ${free_kib:-0})); then
        free_kib=$((limit / 1024))
    fi
    if [[ -n $free_kib ]] && ((free_kib / 1572864 < jobs)); then
        jobs=$((free_kib / 1572864))
    fi
    echo $((jobs > 0 ? jobs : 1))
}

# configure FOLDER [CMAKE_OPTION...]: a folder that is already configured keeps its generator and build type.
configure() {
    local folder=$1 log
    shift
    if [[ ! -e $folder/CMakeCache.txt ]]; then
        set -- -G "${CMAKE_GENERATOR:-Ninja}" "$@"
        if command -v ccache >/dev/null; then
            set -- -DCMAKE_CXX_COMPILER_LAUNCHER=ccache "$@"
        fi
    fi
    log=$(cmake -S "$root" -B "$folder" -DRECKON_BUILD_TOOLS=ON -DRECKON_BUILD_EXAMPLES=ON "$@" 2>&1) ||
        die "CMake could not configure $folder:
$log"
}

# with_huge_pages COMMAND...: a compiler then spends less time on page faults. Not for tests, which measure memory.
with_huge_pages() {
    GLIBC_TUNABLES=${GLIBC_TUNABLES:-glibc.malloc.hugetlb=1} "$@"
}

# with_mimalloc COMMAND...: if it is installed. Clang then takes about a tenth less time; GCC has its own allocator.
with_mimalloc() {
    local library
    for library in /usr/lib/"$(uname -m)"-*/libmimalloc.so; do
        if [[ -e $library ]]; then
            LD_PRELOAD=$library MIMALLOC_LARGE_OS_PAGES=1 "$@"
            return
        fi
    done
    "$@"
}

# compile FOLDER [TARGET...]
compile() {
    local folder=$1
    shift
    with_huge_pages cmake --build "$folder" --config Release --parallel "$(job_count)" ${1:+--target} "$@" >&2
}

# Makes build/ ready for a program that needs no test library, and leaves the tests on if they can be.
prepare_programs() {
    install_packages build
    if [[ -n $(missing_packages test) ]]; then
        configure "$build" -DRECKON_BUILD_TESTS=OFF
    else
        configure "$build"
    fi
}

prepare_tests() {
    install_packages build inspector test
    configure "$build" -DRECKON_BUILD_TESTS=ON -DRECKON_BUILD_INSPECTOR=ON
}

# Sets RECKON_COMMAND to build/'s command, which generates the bindings of other build folders. They then need not build
# one of their own, nor run it under a sanitizer.
prepare_generator() {
    if [[ -z ${RECKON_COMMAND:-} ]]; then
        prepare_programs
        compile "$build" reckon
        RECKON_COMMAND=$(program reckon)
        export RECKON_COMMAND
    fi
}

# Builds the shared library, the command and the programs that the bindings' checks run, in RECKON_BUILD. That folder
# becomes `build`, and RECKON_LIBRARY is the library's path.
prepare_bindings() {
    mkdir -p "${RECKON_BUILD:-$build}"
    build=$(CDPATH='' cd "${RECKON_BUILD:-$build}" && pwd -P)
    if [[ ${RECKON_PREBUILT:-} != 1 ]]; then
        install_packages build test
        configure "$build" -DRECKON_BUILD_TESTS=ON
        compile "$build" for_bindings
    fi
    RECKON_LIBRARY=$(program libreckon.so)
    [[ -e $RECKON_LIBRARY ]] || die "$RECKON_LIBRARY is missing: build the target reckon_c"
    export RECKON_BUILD=$build RECKON_LIBRARY RECKON_PREBUILT=1
}

# prepare_sanitizer address|fuzzer|thread: configures the folder of that name under build/.
prepare_sanitizer() {
    install_packages build inspector test sanitize
    prepare_generator
    CMAKE_GENERATOR=Ninja configure "$build/$1" -DCMAKE_CXX_COMPILER=clang++-16 -DCMAKE_BUILD_TYPE=None \
        -DRECKON_SANITIZER="$1" -DRECKON_BUILD_INSPECTOR=ON -DRECKON_INSTALL=OFF \
        -DCMAKE_EXE_LINKER_FLAGS=-fuse-ld=lld-16 -DRECKON_COMMAND="$RECKON_COMMAND"
    export ASAN_OPTIONS=${ASAN_OPTIONS:-detect_stack_use_after_return=1} UBSAN_OPTIONS=${UBSAN_OPTIONS:-print_stacktrace=1}
    export TSAN_OPTIONS=${TSAN_OPTIONS:-halt_on_error=1}
}

# unrandomized COMMAND...: LLVM 16's sanitizers crash at random under the wider address randomization of newer kernels.
unrandomized() {
    if setarch "$(uname -m)" --addr-no-randomize true 2>/dev/null; then
        setarch "$(uname -m)" --addr-no-randomize "$@"
    else
        "$@"
    fi
}

# run_tests FOLDER [CTEST_OPTION...]
run_tests() {
    ctest --test-dir "$1" --build-config Release --parallel "$(job_count)" --output-on-failure --no-tests=error "${@:2}"
}

# The path of a built program. Generators with several configurations put it in a folder for each.
program() {
    if grep -q '^CMAKE_CONFIGURATION_TYPES:' "$build/CMakeCache.txt"; then
        echo "$build/bin/Release/$1"
    else
        echo "$build/bin/$1"
    fi
}
