#!/usr/bin/env bash
# What import refuses, with the place and the remedy.
# shellcheck source=tests/motion/common.sh
source "$SOURCE/tests/motion/common.sh"

# table WORDS LINES [FLAGS...], with a space between the lines.
table() {
    tr ' ' '\n' <<<"$2" >bad.csv
    refused "$1" bad.csv "${@:3}"
}
head=t,x_m,y_m,z_m
table "give --units" "t,x,y,z 0,1,1,1"
table "give --units" "t,x(ft),y(ft),z(ft) 0,1,1,1"
table "not 'feet'" "t,x,y,z 0,1,1,1" --units feet
table "--quaternion wxyz or xyzw" "$head,q0,q1,q2,q3 0,1,1,1,1,0,0,0"
table "not 'wzyx'" "$head 0,1,1,1" --quaternion wzyx
table "give --euler" "$head,rx,ry,rz 0,1,1,1,0,0,0"
table "not 'xxy'" "$head,rx,ry,rz 0,1,1,1,0,0,0" --euler xxy
table "--angles degrees or radians" "$head,roll,pitch,yaw 0,1,1,1,0,0,0"
table "--time-unit" "$head 0,1,1,1 33,1,1,2 67,1,1,3"
table "--time-unit" "$head 1600000000000000000,1,1,1 1600000000010000000,1,1,2"
table "with --rate" "x_m,y_m,z_m 1,1,1"
table "Its 4 columns are 1 'when', 2 'across', 3 'up', 4 'deep'" "when,across,up,deep 0,1,1,1"
table "'sideways', and it has no such column" "$head 0,1,1,1" --columns x=sideways
table "'9', and it has no such column" "$head 0,1,1,1" --columns x=9
table "position takes 3" "$head 0,1,1,1" --columns position=2..3
table "knows no 'place'" "$head 0,1,1,1" --columns place=2..4
table "columns 2 and 5 are both" "$head,x_m,y_m,z_m 0,1,1,1,2,2,2"
table "no tool 'base': choose from tool" "$head 0,1,1,1" --reference base
table "--axis takes a direction" "$head 0,1,1,1" --axis 0,0,0

table "bad.csv: line 5: time runs backwards: this is earlier than line 3" "$head 0,1,1,1 0.2,1,1,2  0.1,1,1,3"
table "bad.csv: line 3: column 3 has '1o', which is not a number" "$head 0,1,1,1 0.1,1,1o,2"
table "line 3: column 1 has '#REF!'" "$head 0,1,1,1 #REF!,1,1,2"
table "line 3: it has 3 columns, and needs 4" "$head 0,1,1,1 0.1,1,1 0.2,1,1,2"
table "line 2: it has 6 columns, and the header has 4" "$head 0,1,5,1,5,1"
table "line 3: column 2 has '1.234'" "t;x_mm;y_mm;z_mm 0;1,5;1;1 0,1;1.234;1;1"
table "line 2: the quaternion with its w in column 5 is far" "$head,qw,qx,qy,qz 0,1,1,1,30,60,90,0"
table "line 2: tool is 9000 m from the origin" "$head 0,9000,1,1"
table "line 3: a new pose has the time of the one before" "$head 0,1,1,1 0,1,1,2 0,1,1,3 1,1,1,4 1,1,1,5"
table "bad.csv: line 1: the trial is empty" "$head"
table "bad.csv: line 3: the trial is empty" "$head,qw,qx,qy,qz 0,0,0,0,0,0,0,0 0.1,0,0,0,0,0,0,0"
table "limit of 64 tools" "t,tool,x_m,y_m,z_m $(seq -f 0,%g,1,1,1 65)"
table "limit of 4096 columns" "$(seq -s, 4097)"

for format in plus jigsaws ndi ros tum csv; do
    : >empty.txt
    refused "empty.txt: line 1: the trial is empty" empty.txt --format $format
done
echo "$head" | iconv -t UTF-16 >wide.csv
refused "not text in UTF-8" wide.csv
printf 'Seq_Frame000%s\n' "0_AToBTransform = 1 0 0 1 0 1 0 0 0 0 1 0 0 0 0 1" "0_Timestamp = 2" \
    "1_Timestamp = 1" >back.mha
refused "back.mha: line 3: time runs backwards" back.mha
sed -i '1s/ 1$//' back.mha
refused "back.mha: line 1: a transform has 15 numbers" back.mha
refused "give --format" trial.dat
refused "not 'excel'" bad.csv --format excel
refused "missing.csv: No such file" missing.csv
mkdir folder.csv
refused "not a file" folder.csv
