#!/bin/sh
# A plain SVM and a ramp-loss rule, trained on data with a cluster of mislabelled outliers and
# tested on clean data.
set -eu
svmip=${1:-svmip}
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT

"$svmip" generate twonorm -n 200 -d 2 --outliers 0.1 --seed 1 -o "$folder/train.csv"
"$svmip" generate twonorm -n 10000 -d 2 --outliers 0 --seed 2 -o "$folder/test.csv"

for formulation in svm milpsvm-rl; do
  printf '\n== %s ==\n' "$formulation"
  "$svmip" train "$folder/train.csv" -f "$formulation" -o "$folder/rule.json"
  printf '\nOn clean data:\n'
  "$svmip" predict "$folder/rule.json" "$folder/test.csv" -o "$folder/predictions.csv"
done
printf '\nNo rule can expect more than 84.1%% on clean data.\n'
