#!/bin/sh
# Table 2 and Figure 1 of Pedroso and Murata (1999), into ./pedroso-murata/. svmip must be on PATH.
#   sh pedroso-murata.sh [--quick] FOLDER
# FOLDER holds these files of the UCI Machine Learning Repository: breast-cancer-wisconsin.data,
# processed.cleveland.data, sonar.all-data and house-votes-84.data.
set -eu
repeats=10
if [ "${1:-}" = --quick ]; then
  repeats=1
  shift
fi
folder=${1:?give the folder with the UCI files}
out=pedroso-murata
mkdir -p $out

# Incomplete rows are dropped, heart disease of any degree is one class, and a vote is 1, -1 or 0.
grep -v '?' "$folder/breast-cancer-wisconsin.data" | cut -d, -f2- > $out/breast.csv
grep -v '?' "$folder/processed.cleveland.data" | sed 's/,[1-4]$/,1/' > $out/heart.csv
cp "$folder/sonar.all-data" $out/sonar.csv
sed 's/,y/,1/g; s/,n/,-1/g; s/,?/,0/g; s/^\([a-z]*\),\(.*\)/\2,\1/' "$folder/house-votes-84.data" > $out/votes.csv

percent() { sed "s/.*\"$1\":\([0-9.]*\).*/\1/" "$2" | LC_ALL=C awk '{ printf "%8.1f", 100 * $1 }'; }

# The paper names a machine by its distance, and its L2 objective has no factor 1/2.
printf '%-26s%8s%8s%8s%8s\n' '' breast heart sonar votes > $out/table-2.txt
for machine in 'L2 svm 0.5' 'L1 linfsvm 1' 'L-infinity lpsvm 1'; do
  # shellcheck disable=SC2086
  set -- $machine
  train='' test=''
  for name in breast heart sonar votes; do
    svmip tune $out/$name.csv -f "$2" --grid "$3" --margin auto --scale none --folds 10 --repeats $repeats --json \
      > $out/last.json 2> $out/last.log || { cat $out/last.log >&2; exit 1; }
    train=$train$(percent training_accuracy $out/last.json)
    test=$test$(percent cv_accuracy $out/last.json)
  done
  printf '%-20s train%s\n%-20s test %s\n' "$1 ($2)" "$train" '' "$test" >> $out/table-2.txt
done
cat $out/table-2.txt

printf 'x1,x2,label\n0,1,1\n2,0,-1\n' > $out/two-points.csv
echo
for formulation in linfsvm lpsvm svm; do
  svmip train $out/two-points.csv -f $formulation --margin hard -o $out/$formulation 2> /dev/null |
    sed -n "s/^margin  */$formulation margin: /p"
done
svmip diagnose $out/svm $out/two-points.csv --compare $out/linfsvm,$out/lpsvm --report $out/figure-1.html > /dev/null 2>&1
echo "Figure 1 is in $out/figure-1.html" >&2
