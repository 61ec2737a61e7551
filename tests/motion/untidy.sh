#!/usr/bin/env bash
# A file as people and spreadsheets save it gives the clean file's recording.
# shellcheck source=tests/motion/common.sh
source "$SOURCE/tests/motion/common.sh"

awk 'BEGIN { print "time,x_mm,y_mm,z_mm,qw,qx,qy,qz"
    for (i = 0; i < 8; i++)
        printf "%.2f,%.2f,%.2f,-100.25,0.6000,0.0000,0.0000,0.8000\n", i / 20, 1.5 * i, 2 * i }' >clean.csv
import clean.csv
expect_tool 0 8 0 0 0 0 17.5
hash=$(jq .hash out.txt)

same() { # WARNINGS, with the file on standard input
    cat >untidy.csv
    import untidy.csv
    expect_json ".hash == $hash and .tools[0].name == \"tool\" and (.warnings | length) == $1"
}
tr , ';' <clean.csv | same 0
tr ,. ';,' <clean.csv | same 0
tr ,. '\t,' <clean.csv | same 0
tr ,. ' ,' <clean.csv | same 0
sed 's/,/ , /g' clean.csv | same 0
sed 's/,/","/g; s/.*/"&"/; s/\./,/g' clean.csv | same 0
sed 's/$/\r/' clean.csv | same 0
tr '\n' '\r' <clean.csv | same 0
sed 's/$/,,/' clean.csv | same 0
sed 'G; 3a,,,,,,,' clean.csv | same 0
tr '[:lower:]' '[:upper:]' <clean.csv | same 0
head -c -1 clean.csv | same 0
{ printf '\xEF\xBB\xBF'; cat clean.csv; } | same 0
{ printf '%s\n' 'Trial 3: "needle' "day, month, year" "2, 2, 2021" ""; cat clean.csv; } | same 0
{ head -4 clean.csv; head -1 clean.csv; tail -n +5 clean.csv; } | same 0
{ head -4 clean.csv; echo 0.15,4.; echo Restarted; head -1 clean.csv; tail -n +5 clean.csv; } | same 1
{ cat clean.csv; echo 0.40,12.00,1; } | same 1
{ cat clean.csv; printf 0.40,12.00,16.00,-100.25,0.6000,0.0000,0.0000,0.8; } | same 1
{ cat clean.csv; echo End of the recording; } | same 1

# ends SAMPLES SEPARATOR Z...: the file has no last line ending, and its other rows end in that separator.
ends() {
    local row=0 z
    { printf t,x,y,z; for z in "${@:3}"; do printf '%s\n%s' "$2" "0.$((row++)),$row,1,$z"; done; } >ends.csv
    import ends.csv --units mm
    expect_json ".tools[0].samples == $1"
}
ends 3 "" 205.1 205.25 205.3 20
ends 4 "" 205.1 205.25 205.3 205.4
ends 4 "" 0.25 0.35 0.45 0.5
ends 4 "" 12 11 10 9
ends 4 , 0.25 0.35 0.45 0.55
