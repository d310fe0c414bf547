#!/bin/sh
# Usage: tools/manual.sh PROGRAM OUTPUT
#
# Writes the man page from the program's own help, so that the two cannot differ.
set -eu
program=$1

escape() { sed -e 's/\\/\\e/g' -e 's/-/\\-/g'; }

# Turns the help of one command into paragraphs. An option is its names, perhaps a value in capitals, and a sentence.
paragraphs() {
  escape | awk '
    sub(/^Usage: /, "") { print ".B " $0; next }
    /^$/ || /^Options:/ { next }
    /^Example/ { print ".PP\n" $0; example = 1; next }
    example { sub(/^ +/, ""); print ".IP\n.EX\n" $0 "\n.EE"; next }
    match($0, /^  [^ ]+(, [^ ]+)?( [A-Z][A-Z0-9,]* )?/) {
      name = substr($0, 3, RLENGTH - 2); text = substr($0, RLENGTH + 1); sub(/^ +/, "", text)
      print ".TP\n.B " name "\n\\&" text; next
    }
    { print ".PP\n\\&" $0 }'
}

help=$("$program" --help)
{
  echo ".TH LAMINA 1 \"\" \"$("$program" --version)\" \"User Commands\""
  printf '%s\n' '.SH NAME' 'lamina \- simulate 2D rigid bodies of any outline' '.SH SYNOPSIS'
  echo "$help" | sed 1q | paragraphs
  echo .SH OPTIONS
  echo "$help" | sed -n '/^Options:/,/^$/p' | paragraphs
  echo .SH COMMANDS
  for command in $(echo "$help" | sed -n '/^Commands:/,/^$/s/^  \([a-z]*\) .*/\1/p'); do
    echo ".SS $command"
    "$program" "$command" --help | paragraphs
  done
  echo .SH EXIT STATUS
  echo "$help" | grep 'exit status'
} >"$2.new"
mv "$2.new" "$2"
