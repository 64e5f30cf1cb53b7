#!/bin/sh
# Writes the man page from the program's own help: man-page.sh SVMIP OUTPUT.gz
set -eu
verbatim() {
  echo .nf
  sed "s/\\\\/\\\\e/g; s/-/\\\\-/g; s/^[.']/\\\\\\&&/"
  echo .fi
}
{
  printf '.TH SVMIP 1 "" "%s"\n' "$("$1" --version)"
  printf '.SH NAME\nsvmip \\- support vector machines as LP, QP, MILP and MIQP models\n.SH SYNOPSIS\n'
  "$1" --help | sed 1d | verbatim
  for command in $("$1" --help | sed -n '/^Subcommands/,/^$/s/^  \([a-z]*\) .*/\1/p'); do
    printf '.SH "SVMIP %s"\n' "$(echo "$command" | tr a-z A-Z)"
    "$1" "$command" --help | verbatim
  done
  echo '.SH "EXIT STATUS"'
  printf '.TP\n%s\n%s\n' 0 'Done; for a solve, optimal or feasible.' \
    1 'The audit found an error, or a solution failed its check.' \
    2 'Bad usage or input, or a missing solver.' 3 'Infeasible or unbounded.' \
    4 'No solution: a limit was hit or the solver failed.'
  printf '.SH "SEE ALSO"\nThe manual, in share/doc/svmip under the same prefix as this page.\n'
} | gzip -9n > "$2"
