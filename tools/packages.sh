#!/bin/sh
# Usage: tools/packages.sh GROUP...
#
# Makes sure that what the groups (the first column below) need is present. Where there is apt-get, it says which
# packages are missing and installs them. Elsewhere it lists what is missing and fails.
set -eu

# Group, Debian package, then the kind and name of what the package provides.
needs="
build gcc               program ${CC:-cc}
build libc6-dev         header  stdio.h
build cmake             program cmake
build pkg-config        program pkg-config
build libglib2.0-dev    library glib-2.0
build libjansson-dev    library jansson
build libcairo2-dev     library cairo
build libfreetype-dev   library freetype2
build libpng-dev        library libpng
build libcgif-dev       library cgif
build librsvg2-dev      library librsvg-2.0
build libgdk-pixbuf-2.0-dev library gdk-pixbuf-2.0
build webp-pixbuf-loader plugin libpixbufloader-webp.so
build libfontconfig-dev library fontconfig
build libfribidi-dev    library fribidi
build libraqm-dev       library raqm
build libexpat1-dev     library expat
build zlib1g-dev        library zlib
build fonts-dejavu-core font    DejaVuSans-Bold.ttf
test  libcmocka-dev     library cmocka
test  libgeos-dev       library geos
test  ffmpeg            program ffmpeg
test  fonts-inter-variable   font Inter*.ttf
test  fonts-noto-color-emoji font NotoColorEmoji.ttf
test  fonts-wqy-microhei     font wqy-microhei.ttc
bench g++               program ${CXX:-c++}
bench libgeos-dev       library geos
bench libbox2d-dev      library box2d
bench libchipmunk-dev   header  chipmunk/chipmunk.h
bench fonts-dejavu-core font    DejaVuSerif-Bold.ttf
lint  clang-format      program clang-format
lint  clang-tidy        program clang-tidy
lint  libsdl2-dev       library sdl2
ci    locales           file    /usr/share/i18n/locales/ps_AF
ci    gcc               program gcc
ci    clang             program clang
ci    libclang-rt-dev   runtime libclang_rt.asan
ci    libsdl2-dev       library sdl2
ci    xvfb              program xvfb-run
ci    xauth             program xauth
ci    g++               program c++
ci    ninja-build       program ninja
ci    git               program git
package dpkg-dev        program dpkg-shlibdeps
package file            program file
windows cmake                    program cmake
windows llvm                     program llvm-dlltool
windows gcc-mingw-w64-x86-64-win32 program x86_64-w64-mingw32-gcc
cross wine                       program wine
cross wine64                     file    /usr/lib/wine/wine64
cross libwine-dev                file    /usr/include/wine/wine/windows/windows.h
cross clang-tools                program scan-build
cross lld                        program lld-link
cross llvm                       program llvm-lib
cross gcc-aarch64-linux-gnu      program aarch64-linux-gnu-gcc
cross libc6-dev-arm64-cross      file    /usr/aarch64-linux-gnu/include/stdio.h
cross qemu-user                  program qemu-aarch64
web   clang                  program ${WASM_CC:-clang}
web   llvm                   program llvm-link
web   lld                    program wasm-ld
web   binaryen               program wasm-opt
web   wasi-libc              file    ${WASI_SYSROOT:-/usr}/lib/wasm32-wasi/libc.a
web   libclang-rt-dev-wasm32 runtime libclang_rt.builtins-wasm32
web   nodejs                 Node.js 20.19 or later
web   npm                    program npm
python gcc                   program ${CC:-cc}
python libc6-dev             header  stdio.h
python python3-venv          module  ensurepip
firefox firefox-esr          program ${FIREFOX:-firefox-esr}
browser chromium             program ${CHROMIUM:-chromium}
"

has() {
  case $1 in
  program) command -v "${2%% *}" ;;
  file) test -e "$2" ;;
  header) echo "#include <$2>" | ${CC:-cc} -E - ;;
  module) python3 -c "import $2" ;;
  library) pkg-config --exists "$2" ;;
  plugin) find "$(pkg-config --variable=gdk_pixbuf_moduledir gdk-pixbuf-2.0)" -name "$2" | grep . ;;
  font) find /usr/share/fonts /usr/local/share/fonts /Library/Fonts ~/.local/share/fonts ~/Library/Fonts -name "$2" | grep . ;;
  runtime) find "$(clang -print-resource-dir)/" -name "$2*" | grep . ;;
  Node.js) version=$(node --version) && printf 'v%s\n' "${2%% *}" "${version#v}" | sort -C -V ;;
  esac >/dev/null 2>&1
}

# One line for each missing thing: the Debian package, the kind and the name.
list_missing() {
  echo "$needs" | while read -r group package kind name; do
    case " $* " in
    *" $group "*) has "$kind" "$name" || echo "$package $kind $name" ;;
    esac
  done
}

give_up() {
  echo "$1"
  echo "$missing" | while read -r package kind name; do
    echo "  the $kind $name (Debian's package is $package)"
  done
  exit 1
} >&2

missing=$(list_missing "$@")
[ -n "$missing" ] || exit 0
command -v apt-get >/dev/null || give_up "Please install these, and try again:"

as_root=
if [ "$(id -u)" != 0 ]; then
  command -v sudo >/dev/null || give_up "There is no sudo here. Please install these as root, and try again:"
  as_root=sudo
fi

packages=$(echo "$missing" | cut -d ' ' -f 1 | sort -u | xargs)
echo "Installing with ${as_root:+sudo }apt-get: $packages" >&2
# One unreachable source fails the update, yet the others may well have the packages.
$as_root apt-get update -qq || true
# shellcheck disable=SC2086 # One argument a package.
$as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $packages ||
  give_up "apt-get failed. Please install these, and try again:"

missing=$(list_missing "$@")
[ -z "$missing" ] || give_up "These are still missing:"
