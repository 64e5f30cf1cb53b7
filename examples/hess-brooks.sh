#!/bin/sh
# Table 2 and Figure 2 of Hess and Brooks (2015), into ./hess-brooks/. svmip must be on PATH.
#   sh hess-brooks.sh [--quick] [--balanced] [FOLDER]
# FOLDER holds Brooks's sets as n60d2.csv and so on. Without it, sets of that family are generated.
# With --balanced, the classes have equal total costs, and the output is in ./hess-brooks-balanced/.
# A run that is stopped resumes.
set -eu
sizes='60 100 200 500' widths='2 5 10' tests=100000 seconds=5 drawn=n500d2
if [ "${1:-}" = --quick ]; then
  sizes=60 widths=2 tests=5000 seconds=0.2 drawn=n60d2
  shift
fi
out=hess-brooks weights=
if [ "${1:-}" = --balanced ]; then
  out=hess-brooks-balanced weights='--class-weight balanced'
  shift
fi
folder=${1:-}
formulations='svm svmip1 svmip2 gsvm1 gsvm1-rl gsvm2 gsvm2-rl lpsvm milpsvm-rl rsvm rsvm-rl'
mkdir -p $out

# Accuracy on clean data, with C from five-fold validation; "-" if no C gives a rule.
accuracy() {
  rule=$out/$1/$2
  [ -f "$rule" ] || svmip tune "$out/$1/train.csv" -f "$2" $weights --time-limit $seconds -o "$rule" \
    > "$rule.log" 2>&1 || [ $? -gt 2 ] || { cat "$rule.log" >&2; exit 1; }
  [ -f "$rule" ] || { echo -; return; }
  svmip predict "$rule" $out/test.csv -o /dev/null 2> /dev/null | sed 's/^accuracy \([0-9.]*\)%.*/\1/'
}

echo "set $formulations" > $out/rows.txt
for d in $widths; do
  svmip generate twonorm -n $tests -d "$d" --outliers 0 --seed 99 -o $out/test.csv
  for n in $sizes; do
    name=n${n}d$d
    echo "tuning on $name" >&2
    mkdir -p "$out/$name"
    if [ -n "$folder" ]; then
      cp "$folder/$name.csv" "$out/$name/train.csv"
    else
      svmip generate twonorm -n "$n" -d "$d" -o "$out/$name/train.csv"
    fi
    row=$name
    for formulation in $formulations; do row="$row $(accuracy "$name" "$formulation")"; done
    echo "$row" >> $out/rows.txt
  done
done

LC_ALL=C awk '{
  for (i = 1; i <= NF; i++) {
    if (NR > 1 && i > 1 && $i != "-") { sum[i] += $i; count[i]++; $i = sprintf("%.1f", $i) }
    printf i == 1 ? "%-8s" : "%11s", $i
  }
  print ""
}
END {
  printf "%-8s", "mean"
  for (i = 2; i <= NF; i++) printf "%11s", count[i] ? sprintf("%.1f", sum[i] / count[i]) : "-"
  print ""
}' $out/rows.txt | tee $out/table-2.txt

# Each panel has a ramp-loss rule, its hinge-loss twin, and svmip1.
for panel in a:gsvm1:gsvm1-rl b:gsvm2:gsvm2-rl c:lpsvm:milpsvm-rl d:rsvm:rsvm-rl; do
  rules=${panel#*:}
  svmip diagnose "$out/$drawn/${rules#*:}" $out/$drawn/train.csv --report "$out/figure-2${panel%%:*}.html" \
    --compare "$out/$drawn/${rules%:*},$out/$drawn/svmip1" > /dev/null 2>&1
done
echo "Figure 2 is in $out/figure-2a.html to figure-2d.html" >&2
