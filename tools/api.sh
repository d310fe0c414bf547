#!/bin/sh
# Usage: tools/api.sh update|check
#
# Writes docs/api.md from the public headers, or checks that it is up to date. Both fail if a declaration has no comment.
set -eu
cd "$(dirname "$0")/.."

# The headers in the order of reading. Any others follow, so that a new one is never left out.
order="lamina base shape trace world body joint events filter query character cut snapshot draw overlap response separate nest
io art text svg scene picture"
# shellcheck disable=SC2086 # One argument a header.
headers=$({ printf 'include/lamina/%s.h\n' $order && printf '%s\n' include/lamina/*.h; } | awk '!seen[$0]++')
# shellcheck disable=SC2086
reference=$(awk -f tools/api.awk $headers)

page() {
  cat <<END
# API reference

\`make docs\` writes this page from the comments in [\`include/lamina\`](../include/lamina), so edit those. The headers from
\`io.h\` on belong to \`lamina::io\`, and the rest to the core.

$reference
END
}

case ${1-} in
update) page >docs/api.md ;;
check) page | diff -u docs/api.md - || {
  echo "docs/api.md is out of date: run make docs" >&2
  exit 1
} ;;
*)
  echo "Usage: tools/api.sh update|check" >&2
  exit 2
  ;;
esac
