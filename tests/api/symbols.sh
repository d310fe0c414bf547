#!/bin/sh
# Usage: symbols.sh check|update SHARED_LIBRARY...
#
# Compares what the libraries export with symbols.txt, or rewrites that file.
set -eu
export LC_ALL=C
list=$(dirname "$0")/symbols.txt
mode=$1
shift

name_of() { basename "$1" | sed -e 's/^lib//' -e 's/\..*//'; }

# One line a symbol, after the name of its library.
exports() {
  case $1 in
  *.dll) "${OBJDUMP:-objdump}" -p "$1" | sed -n '/^\[Ordinal\/Name Pointer\] Table/,/^$/s/^[[:space:]].* //p' ;;
  *.dylib) "${NM:-nm}" -gUj "$1" | sed 's/^_//' ;;
  *) "${NM:-nm}" -D --defined-only "$1" | awk '$3 !~ /^_(init|fini|end|edata|_bss_start)$/ { print $3 }' ;;
  esac | sed "s/^/$(name_of "$1") /" | sort
}

if [ "$mode" = update ]; then
  found=$(for library; do exports "$library" | grep . || exit; done)
  echo "$found" >"$list"
  exit
fi

status=0
for library; do
  changes=$(exports "$library" | awk -v name="$(name_of "$library")" '
    NR == FNR { if ($1 == name) listed[$2]; next }
    $2 in listed { delete listed[$2]; next }
    { print name ": " $2 " is exported but not listed" }
    END { for (symbol in listed) print name ": " symbol " has disappeared" }' "$list" -)
  [ -z "$changes" ] || {
    echo "$changes"
    status=1
  }
done
[ $status = 0 ] || echo "If this is meant, run: make symbols"
exit $status
