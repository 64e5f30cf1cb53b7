#!/bin/sh
# The study of docs/benchmarks.md on CPLEX. Run again, it solves only what has no log.
#   cplex.sh STUDY_FOLDER DATA_FOLDER
set -eu
study=$1 data=$(cd "$2" && pwd) here=$(cd "$(dirname "$0")" && pwd)
seconds=${SECONDS_EACH:-10}

add() {
  for set in ${SETS:-n60d2 n100d2 n200d2 n60d5 n100d5 n60d10}; do set -- "$@" "$data/$set.csv"; done
  svmip export -o "$study/" -f svmip1,milpsvm-rl --scale none --threads 1 --solver-seconds "$seconds" "$@"
}

if [ ! -e "$study/own.json" ]; then
  add --target cplex --param clocktype=1 --big-m 10
  add --target cplex --param clocktype=1 --encoding bigm,indicator
  add --target cplex --param clocktype=1 --tighten 1
  cat > "$study/own.tmp" << END
{"name": "svmip", "program": "python3", "capabilities": ["milp", "miqp"],
 "arguments": ["$here/own_search.py", "$data", "{model}", "{solution}", "{time_limit}"]}
END
  add --solver-config "$study/own.tmp"
  mv "$study/own.tmp" "$study/own.json"
fi
while read -r command; do
  log=$(echo "$command" | sed 's/.*>> \(.*\); exit.*/\1/')
  grep -qs 'the solver ended' "$study/$log" || sh -c "$command"
done < "$study/commands.txt"
svmip decode "$study" --report "$study/report.html" > /dev/null
cat "$study/summary.csv"
