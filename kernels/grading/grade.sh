#!/bin/sh
# Marks every folder in submissions/, and writes each student's feedback.
here=$(dirname "$0")
mkdir -p feedback
echo source,points,out_of,passed,failed,errors > marks.csv
for folder in "$here"/submissions/*; do
    simt-test "$here/sum.simt" --timeout 60 --scores score.csv --source "$folder" > "feedback/${folder##*/}.txt"
    [ $? -le 1 ] || exit 2    # 1 is the student's failure, and 2 is ours
    tail -n 1 score.csv >> marks.csv
done
