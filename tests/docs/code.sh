#!/bin/sh
# Usage: tests/docs/code.sh PROGRAM COMPILER LIBRARY...
#
# Compiles the manual's C, runs its whole programs, and has the program load its scenes. blocks.awk says which is which.
set -eu
program=$1 compiler=$2
shift 2
source=$(cd "$(dirname "$0")/../.." && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

fail() {
  echo "$*" >&2
  exit 1
}
compile() { "$compiler" -std=c17 -Wall -Wextra -Wpedantic -Werror -I"$source/include" "$@"; }

cd "$source"
awk -v out="$work" -f tests/docs/blocks.awk README.md docs/*.md
cd "$work"
# Programs name art as from the top of the checkout, and scenes as from scenes/.
ln -s "$source/scenes" "$source/scenes/art" .

sed 1d README-*.program.c | diff - "$source/examples/hello.c" || fail "The README's program is not examples/hello.c"

# A fragment may end by declaring its result.
compile -I"$source/tests/docs" -Wno-unused-variable -Wno-unused-but-set-variable -fsyntax-only ./*.fragment.c

for file in *.program.c; do
  name=${file%.program.c}
  compile "$file" "$@" -o "$name"
  "./$name" >"$name.printed" || fail "$name failed: $(cat "$name.printed")"
  [ ! -f "$name.expected" ] || diff "$name.expected" "$name.printed" || fail "$name does not print what its page says"
done

for file in *.json; do "$program" run "$file" --steps 1 >/dev/null; done

for kind in fragment.c program.c json; do echo "$kind: $(find . -name "*.$kind" | wc -l)"; done
