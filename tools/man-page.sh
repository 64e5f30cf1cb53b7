#!/bin/sh
# Writes the man page from the program's own help: man-page.sh SVMIP OUTPUT.gz
set -eu
verbatim() {
  echo .nf
  # Help text starts in column 31. Here it goes under its flag, wrapped to fit a terminal.
  sed 's/^  \(-.,\) */  \1/; s/^          --/  --/' |
    awk '/^  [^ ]/ && match($0, /[^ ]  +/) { print substr($0, 1, RSTART); $0 = "      " substr($0, RSTART + RLENGTH) }
      { sub(/^       +/, "      "); print }' | fmt -s -w 72 |
    sed "s/\\\\/\\\\e/g; s/-/\\\\-/g; s/^[.']/\\\\\\&&/"
  echo .fi
}
# CLI11 heads the list of commands Subcommands or, from 2.5, SUBCOMMANDS.
{
  printf '.TH SVMIP 1 "" "%s"\n' "$("$1" --version)"
  printf '.SH NAME\nsvmip \\- support vector machines as LP, QP, MILP and MIQP models\n'
  printf '.SH SYNOPSIS\n.B svmip\n.I command\n.RI [ options ]\n.SH DESCRIPTION\n'
  echo 'svmip turns data into models with the hinge or the ramp loss, solves them or writes them as'
  echo 'MPS and LP files for any solver, and checks every answer before it gives a rule.'
  echo .PP
  "$1" --help | sed '1,/^S[Uu][Bb][Cc][A-Za-z]*:/d' | verbatim
  for command in $("$1" --help | sed -n '/^S[Uu][Bb][Cc][A-Za-z]*:/,/^$/s/^  \([a-z][a-z]*\) .*/\1/p'); do
    printf '.SH "SVMIP %s"\n' "$(echo "$command" | tr a-z A-Z)"
    "$1" "$command" --help | verbatim
  done
  echo '.SH "EXIT STATUS"'
  printf '.TP\n%s\n%s\n' 0 'Done; for a solve, optimal or feasible.' \
    1 'The audit found an error, a solution failed its check, or two models differ.' \
    2 'Bad usage or input, or a missing solver.' 3 'Infeasible or unbounded.' \
    4 'No solution: a limit was hit or the solver failed.'
  printf '.SH "SEE ALSO"\nThe manual, in share/doc/svmip under the same prefix as this page.\n'
} | gzip -9n > "$2"
