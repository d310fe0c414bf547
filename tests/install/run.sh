#!/bin/sh
# Usage: tests/install/run.sh BUILD_FOLDER
#
# Builds examples/hello.c outside the checkout in each way that docs/install.md offers, and checks what it prints.
# FetchContent takes the last commit; the other ways take the finished build in BUILD_FOLDER, or the working tree.
# shellcheck disable=SC2046 # pkg-config prints several arguments.
set -eu
source=$(cd "$(dirname "$0")/../.." && pwd)
build=$(cd "$1" && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
trap 'exit 1' HUP INT TERM
cd "$work"
cp -R "$source/tests/install/." "$source/examples/hello.c" "$source/scenes" .
expected=$("$build/examples/hello")

fail() {
  echo "Failed: $*" >&2
  exit 1
}
quietly() { "$@" >log 2>&1 || { cat log && fail "$@"; }; }
says_hello() { [ "$("$@")" = "$expected" ] || fail "$* does not print what examples/hello does"; }
is_shared() { objdump -p "$1" | grep -q 'NEEDED *liblamina'; }

# build_project NAME PROJECT CMAKE_OPTION...
build_project() {
  name=$1 project=$2
  shift 2
  quietly cmake -S "$project" -B "$name" "$@"
  quietly cmake --build "$name" --parallel "$(getconf _NPROCESSORS_ONLN)"
}

# check_installation NAME PREFIX
check_installation() (
  echo "$1: find_package, pkg-config and the program"
  prefix=$work/$2
  build_project "$1" installed -DCMAKE_PREFIX_PATH="$prefix" -DCOMPONENTS="io;io_shared"
  says_hello "$1/hello_lamina"
  says_hello "$1/hello_lamina_shared"
  "$1/scene_io" scenes/level.json
  "$1/scene_io_shared" scenes/level.json
  if is_shared "$1/hello_lamina" || ! is_shared "$1/hello_lamina_shared"; then fail "a target of the wrong kind"; fi

  PKG_CONFIG_PATH=$(dirname "$(find "$prefix" -name lamina.pc)")
  export PKG_CONFIG_PATH
  libraries=$(pkg-config --variable=libdir lamina)
  cc hello.c -o shared $(pkg-config --cflags --libs lamina)
  says_hello env LD_LIBRARY_PATH="$libraries" ./shared
  soname=liblamina.so.$(pkg-config --modversion lamina | cut -d . -f 1,2)
  objdump -p shared | grep -q "NEEDED *$soname\$" || fail "a program is not bound to $soname"
  cc hello.c -o static -static $(pkg-config --static --cflags --libs lamina)
  says_hello ./static
  cc scene.c -o scene $(pkg-config --cflags --libs lamina-io)
  LD_LIBRARY_PATH=$libraries ./scene scenes/level.json
  cc scene.c -o scene "$libraries/liblamina_io.a" "$libraries/liblamina.a" $(pkg-config --static --cflags --libs lamina-io)

  # This scene loads librsvg, and the picture cairo.
  quietly "$prefix/bin/lamina" run scenes/level.json --steps 30 --render "$1.png"
  [ -s "$1.png" ] || fail "the program drew nothing"
  for command in $("$prefix/bin/lamina" --help | sed -n '/^Commands:/,/^$/s/^  \([a-z]*\) .*/\1/p'); do
    gzip -cdf "$prefix"/share/man/man1/lamina.1* | grep -q "^\.B lamina $command" || fail "no $command in the man page"
  done
)

quietly cmake --install "$build" --prefix first
mv first moved
check_installation install moved

echo "The core's package, with no other in sight"
build_project bare installed -DCMAKE_PREFIX_PATH="$work/moved" -DCMAKE_DISABLE_FIND_PACKAGE_PkgConfig=ON
says_hello bare/hello_lamina

echo "A later major version, for a project that asks for 0.1"
cp -R moved later
sed -i 's/^set(PACKAGE_VERSION ".*")$/set(PACKAGE_VERSION "7.0.0")/' "$(find later -name lamina-config-version.cmake)"
quietly cmake -S installed -B future -DCMAKE_PREFIX_PATH="$work/later"
grep -q 'Lamina is 7\.0\.0' log || fail "find_package did not take version 7.0.0"

echo "Each header alone, as C and as C++"
strict="-Wall -Wextra -Wpedantic -Werror -Imoved/include"
for header in moved/include/lamina/*.h; do
  echo "#include <lamina/${header##*/}>" >"header_${header##*/}.c"
done
# shellcheck disable=SC2086 # One argument an option.
{
  cc -std=c11 $strict -fsyntax-only header_*.c
  c++ -std=c++11 $strict -fsyntax-only -x c++ header_*.c
}
c++ -Imoved/include -x c++ hello.c -x none "$(find moved -name liblamina.a)" -pthread -o from_cpp
says_hello ./from_cpp

quietly cpack --config "$build/CPackConfig.cmake" -B packages
mkdir from_tarball
tar -xzf packages/*.tar.gz -C from_tarball --strip-components 1
check_installation tarball from_tarball
dpkg-deb --extract packages/*.deb from_deb
check_installation deb from_deb/usr
depends=$(dpkg-deb --field packages/*.deb Depends)
echo "The .deb depends on $depends"
for package in libc6 libglib2.0 libjansson libfreetype libpng libcgif libexpat libcairo2 librsvg2-2; do
  echo "$depends" | grep -q $package || fail "the .deb does not depend on $package"
done

# check_subproject NAME CMAKE_OPTION...
check_subproject() {
  echo "$1: the core alone, with no packages"
  name=$1
  shift
  build_project "$name" subproject -DCMAKE_DISABLE_FIND_PACKAGE_PkgConfig=ON -DLAMINA_WERROR=ON "$@"
  says_hello "$name/hello"
  [ "$(find "$name" -name 'liblamina*' | sed 's|.*/||')" = liblamina.a ] || fail "more than the core was built"
  if grep '"command".*hello\.c' "$name/compile_commands.json" | grep -E ' -(f|W|O|m|D|std)|/src '; then
    fail "Lamina's flags reach the project"
  fi
  quietly cmake --install "$name" --prefix nothing
  [ ! -e nothing ] || fail "a subproject installs files"
}

check_subproject FetchContent -DURL="file://$source" -DTAG="$(git -C "$source" rev-parse HEAD)" -DCMAKE_BUILD_TYPE=Debug
check_subproject add_subdirectory -DFOLDER="$source" -DCMAKE_BUILD_TYPE=Debug -DLAMINA_THREADS=OFF
quietly cmake add_subdirectory -DCMAKE_BUILD_TYPE=
grep '"command".*step\.c' add_subdirectory/compile_commands.json | grep -q ' -O2' ||
  fail "with no build type, the core is not optimised"
