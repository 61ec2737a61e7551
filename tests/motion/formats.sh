#!/usr/bin/env bash
# Each format, with its traps. A third of a turn about (1, 1, 1) is the matrix 0 0 1, 1 0 0, 0 1 0.
# shellcheck source=tests/motion/common.sh
source "$SOURCE/tests/motion/common.sh"

frame() { # NUMBER TIME PROBE_X STATUS REFERENCE_STATUS
    local probe="0 0 1 $3 1 0 0 20 0 1 0 -3000"
    [[ $4 == OK ]] || probe="1 0 0 0 0 1 0 0 0 0 1 0"
    echo "Seq_Frame000$1_ProbeToTrackerTransformStatus = $4"
    echo "Seq_Frame000$1_ProbeToTrackerTransform = $probe 0 0 0 1 "
    echo "Seq_Frame000$1_ReferenceToTrackerTransform = 0 -1 0 $1 1 0 0 0 0 0 1 -3000 0 0 0 1"
    [[ -z ${5:-} ]] || echo "Seq_Frame000$1_ReferenceToTrackerTransformStatus = $5"
    echo "Seq_Frame000$1_TipToProbeTransform = 1 0 0 5 0 1 0 0 0 0 1 0 0 0 0 1"
    echo "Seq_Frame000$1_Stylus = 1 0 0 0 0 1 0 0 0 0 1 0 0 0 0 1"
    echo "Seq_Frame000$1_Timestamp = 1898165.$2"
    echo "Seq_Frame000$1_UnfilteredTimestamp = 5"
}
frames() { frame 0 1 10 OK; frame 1 2 13 OK; frame 2 3 0 INVALID; frame 3 4 19 OK MISSING; frame 4 5 22 OK; }
{ echo "ObjectType = Image"; frames; echo "ElementDataFile = LOCAL"; frame 5 6 99 OK; } >SWEEP.IGS.MHA
truncate -s 20G SWEEP.IGS.MHA
import SWEEP.IGS.MHA
plus_hash=$(jq .hash out.txt)
expect_json '[.tools[] | [.name, .held]] == [["ProbeToTracker", true], ["ReferenceToTracker", false],
    ["TipToProbe", false]] and .steps == 5'
expect_tool 0 4 1 0 1 0 12
expect_pose 5 ProbeToTracker 0.4 0.022 0.02 -3 0.5 0.5 0.5 0.5
import SWEEP.IGS.MHA --reference reference
expect_json '.reference == "ReferenceToTracker" and .tools[0].lost == 2 and (.warnings[0] | test("TipToProbe stays"))'
expect_pose 5 ProbeToTracker 0.4 0.02 -0.018 0 0.70710678 0.70710678 0 0
{ echo NRRD0004; frames | sed 's/ = /:=/'; echo; frame 5 6 99 OK; } >sweep.seq.nrrd
import sweep.seq.nrrd
expect_json ".hash == $plus_hash"
{ frames; frame 5 6 99 OK | head -c 90; } >cut.mhd
import cut.mhd
expect_json ".hash == $plus_hash and (.warnings[0] | test(\"cut short\"))"

awk 'BEGIN { for (i = 0; i < 4; i++) { for (arm = 1; arm <= 4; arm++)
    printf "    %f 0.1 -0.2    0 0 1.000004 1 0 0 0 0.999996 0   9 9 9 9 9 9  %f", arm * i / 100, -i; print "" } }' \
    >B001.txt
import B001.txt --format JIGSAWS
expect_json '[.tools[] | select(.held).name] == ["left_patient", "right_patient"] and .rate == 30'
expect_pose 4 right_master 0.1 0.06 0.1 -0.2 0.5 0.5 0.5 0.5
expect_tool 3 4 0 0 0 0 120

lost=-3.697314E28
pose=Face,State,Q0,Qx,Qy,Qz,Tx,Ty,Tz,Error,Markers,State,Tx,Ty,Tz
marker=0.2,1,OK,7,7,7
ports() { echo "2,Port 0x01,$1,1778067471.$2,1,$3,Port 0x02,$1,0,1,OK,$4,$marker"; } # FRAME TIME FIRST SECOND
{
    echo "Tools,Port 0x01: Probe  s/n:3E4C,Frame,Time [sec],$pose,Port 0x02,Frame,Time [sec],$pose"
    ports 300 300000001 OK,0.6,0.8,0,0,1,2,3,$marker 1,0,0,0,5,5,5
    ports 303 350000002 "Too Few Markers,$lost,$lost,$lost,$lost,$lost,$lost,$lost,0,0" 1,0,0,0,6,5,5
    ports 306 400000003 OK,0.6,0.8,0,0,4,6,3,$marker $lost,0,0,0,$lost,5,5
    ports 312 500000004 OK,0.6,0.8,0,0,4,6,4,$marker 1,0,0,0,8,5,5
} >polaris.csv
import polaris.csv
expect_json '.motion_format == "ndi" and [.tools[] | [.name, .lost]] == [["Probe", 1], ["Port 0x02", 1]]'
expect_sql "SELECT nanoseconds FROM clock" "0 50000001 100000002 200000003"
expect_pose 3 Probe 0.100000002 0.004 0.006 0.003 0.6 0.8 0 0
expect_pose 2 "Port 0x02" 0.050000001 0.006 0.005 0.005 1 0 0 0
sed -E 's/,Time \[sec\]//g; s/(Port 0x0.,3..),[0-9.]+/\1/g' polaris.csv >older.csv
refused "--rate" older.csv
import older.csv --rate 20
expect_sql "SELECT nanoseconds / 1000000 FROM clock" "0 50 100 200"

{
    printf '%%time,field.header.seq,field.header.stamp,field.header.frame_id'
    printf ',field.pose.%s' position.{x,y,z} orientation.{x,y,z,w}
    printf '\n1600000009%s,1,1600000000%s,base,%s,0.2,0.3,0.8,0,0,0.6' 000000000 000000001 0.1 500000000 010000004 0.2
} >topic.txt
import topic.txt
expect_json '.motion_format == "ros"'
expect_sql "SELECT nanoseconds FROM clock" "0 10000003"
expect_pose 2 tool 0.010000003 0.2 0.2 0.3 0.6 0.8 0 0
sed -E 's/,1600000000[0-9]+,/,0,/' topic.txt >unstamped.csv
import unstamped.csv --format ros
expect_sql "SELECT nanoseconds FROM clock" "0 500000000"

printf '%s\n' "# ground truth" "# timestamp tx ty tz qx qy qz qw" "1305031098.6659 0 0 0 0 0 0 1" \
    "1305031098.6758 0.001 0 0 0 0.8001 0 0.6001" "# a note" "1305031098.6858 2e-3 0 0 0 0 0 1" >truth.txt
import truth.txt --format tum
expect_tool 0 3 0 0 0 0 2
expect_pose 2 tool 0.0099 0.001 0 0 0.6 0 0.8 0
expect_sql "SELECT count(*) FROM poses_si WHERE abs(qw * qw + qy * qy - 1) > 1e-8" 0
refused "--format" B001.txt
refused "those of JIGSAWS have 76" truth.txt --format jigsaws
