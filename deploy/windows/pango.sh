#!/usr/bin/env bash
# Cross-compiles Pango for Windows, from Debian 12's sources. It takes up where it stopped.
#
#     pango.sh DIR    leaves DIR/sources/*.tar.*, DIR/prefix/bin/*.dll and DIR/prefix/licences/
set -euo pipefail
shopt -s extglob
cross_file=$(realpath "$(dirname "$0")/mingw.ini")
mkdir -p "$1" && cd "$1"
work=$PWD prefix=$PWD/prefix host=x86_64-w64-mingw32
export PKG_CONFIG_LIBDIR=$prefix/lib/pkgconfig:/usr/$host/lib/pkgconfig
export PATH=$PATH:$prefix/bin # Pango runs GLib's scripts.

# Lists of our own, so that neither root nor a change to the machine's sources is needed.
apt() {
    apt-get -qq -o Dir::Etc::SourceList=/dev/null -o Dir::Etc::SourceParts="$work/apt" \
        -o Dir::State::Lists="$work/apt/lists" -o Dir::Cache="$work/apt" "$@"
}

# with_configure FOLDER_TO_MAKE OPTIONS...
with_configure() {
    ./configure --host=$host --prefix="$prefix" --disable-static CFLAGS=-Os LDFLAGS=-s "${@:2}"
    make -C "$1" -j"$(nproc)" install
}

with_cmake() {
    cmake -B _build -G Ninja -DCMAKE_SYSTEM_NAME=Windows -DCMAKE_C_COMPILER=$host-gcc-posix \
        -DCMAKE_INSTALL_PREFIX="$prefix" -DCMAKE_BUILD_TYPE=MinSizeRel -DBUILD_SHARED_LIBS=ON "$@"
    ninja -C _build install/strip
}

with_meson() {
    meson setup _build --cross-file "$cross_file" --prefix "$prefix" --libdir lib --strip \
        --buildtype plain --auto-features disabled --wrap-mode nofallback \
        -D{c,cpp}_args="-Os -I$prefix/include" -D{c,cpp}_link_args="-L$prefix/lib" "$@"
    ninja -C _build install
}

# library DEBIAN_SOURCE FOLDER LICENCE_FILE COMMAND...
library() {
    local name=$1 folder=$2 licence=$3
    shift 3
    [[ -e $prefix/licences/$name ]] && return
    (cd sources && apt source --download-only --tar-only "$name")
    rm -rf tree && mkdir tree
    tar -xf sources/"$name"_*.orig.tar.@(gz|xz|bz2) -C tree --strip-components 1
    (cd "tree/$folder" && "$@")
    install -D -m 644 -t "$prefix/licences/$name" "tree/$licence"
    rm -rf tree
}

mkdir -p sources apt/lists/partial
sed 's/^Types: deb$/Types: deb-src/' /etc/apt/sources.list.d/debian.sources >apt/debian.sources
apt update

library libffi . LICENSE with_configure . --disable-docs --disable-multi-os-directory
library gettext gettext-runtime gettext-runtime/intl/COPYING.LIB with_configure intl --disable-libasprintf
library pcre2 . LICENCE with_cmake -DBUILD_STATIC_LIBS=OFF -DPCRE2_BUILD_{PCRE2GREP,TESTS}=OFF
library expat expat expat/COPYING with_cmake -DEXPAT_BUILD_{DOCS,EXAMPLES,TESTS,TOOLS}=OFF
library glib2.0 . COPYING with_meson -Dtests=false
library fribidi . COPYING with_meson -Ddocs=false
library freetype . docs/FTL.TXT with_meson
library fontconfig . COPYING with_meson
library harfbuzz . COPYING with_meson -Dfreetype=enabled -Dtests=disabled
library pango1.0 . COPYING with_meson -Dcairo=disabled -D{fontconfig,freetype}=enabled
