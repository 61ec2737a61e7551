#!/usr/bin/env bash
# A lab's own CSV: headings that need no flags, and mappings for those that do.
# shellcheck source=tests/motion/common.sh
source "$SOURCE/tests/motion/common.sh"

# reads HEADER FIRST_ROW SECOND_ROW TOOL [FLAGS...]
# At 0.25 s it is at (1, 2, 3) cm, a third of a turn about (1, 1, -1).
reads() {
    printf '%s\n' "$1" "$2" "$3" >lab.csv
    import lab.csv "${@:5}"
    expect_json ".tools | length == 1"
    expect_pose 2 "$4" 0.25 0.01 0.02 0.03 0.5 0.5 0.5 -0.5
}
first=1,9,9,9,1,0,0,0 turn=0.5,0.5,0.5,-0.5
reads time,x,y,z,qw,qx,qy,qz $first 1.25,10,20,30,$turn tool --units mm
reads "Time (ms),X (cm),Y (cm),Z (cm),Qx,Qy,Qz,Qw" $first 251,1,2,3,0.5,0.5,-0.5,0.5 tool
reads t_us,x_um,y_um,z_um,q0,qx,qy,qz $first 250001,1e4,2e4,3e4,$turn tool
reads timestamp,tip_x_m,tip_y_m,tip_z_m,qw,qx,qy,qz $first 1.25,.01,.02,.03,$turn tip
reads Time,LeftPosX,LeftPosY,LeftPosZ,LeftRotW,LeftRotX,LeftRotY,LeftRotZ $first 1.25,1,2,3,$turn left --units cm
reads t,x,y,z,qw,qx,qy,qz,vx,vy,vz,force_x,force_y,force_z $first,1,1,1,2,2,2 1.25,1,2,3,$turn,1,1,1,2,2,2 \
    tool --units cm
reads $'t,x,y,z,qw,qx,qy,qz\nms,cm,cm,cm' $first 251,1,2,3,$turn tool
reads t,x,y,z,q1,q2,q3,q4 $first 1.25,1,2,3,0.5,0.5,-0.5,0.5 tool --units cm --quaternion xyzw
reads Hour,Minutes,Seconds,ms,Xa,Ya,Za,qoa,qxa,qya,qza 23,59,59,900,9,9,9,1,0,0,0 0,0,0,150,1,2,3,$turn a --units cm
reads time,x,y,z,qw,qx,qy,qz "2020-02-29 23:59:59.9,9,9,9,1,0,0,0" 2020-03-01T01:00:00.15+01:00,1,2,3,$turn \
    tool --units cm
reads x,y,z,qw,qx,qy,qz 9,9,9,1,0,0,0 1,2,3,$turn tool --units cm --rate 4
reads frame,x,y,z,qw,qx,qy,qz world,9,9,9,1,0,0,0 world,1,2,3,$turn tool --units cm --rate 4
reads h,m,s,ms,x,y,z,qw,qx,qy,qz 4,15,59,900,9,9,9,1,0,0,0 4,16,0,150,1,2,3,$turn tool --units cm
printf '%s\n' h,s,x,y,z 1,2,1,1,1 1,3,2,2,2 >lab.csv
refused "hours and seconds, but no minutes" lab.csv --units mm
printf '%s\n' "Frame No,x,y,z" 7,1,1,1 8,2,1,1 9,3,1,1 29,23,1,1 >lab.csv
import lab.csv --units mm --rate 10
expect_tool 0 4 0 0 0 1 2

# That turn is the matrix 0 1 0, 0 0 -1, -1 0 0: a quarter turn about x, and then one about the tracker's y.
reads t,x,y,z,r11,r12,r13,r21,r22,r23,r31,r32,r33 1,9,9,9,1,0,0,0,1,0,0,0,1 1.25,1,2,3,0,1,0,0,0,-1,-1,0,0 \
    tool --units cm
reads "A title" 1,1,0,0,9,0,1,0,9,0,0,1,9,0,0,0,1 1.25,0,1,0,1,0,0,-1,2,-1,0,0,3,0,0,0,1 tool --units cm \
    --columns time=1,matrix=2..17
sed -i 's/^1.25.*/1.25,0,1,0,1,0,0,-1,2,1,0,0,3,0,0,0,1/' lab.csv
refused "line 3: the matrix from column 2 is not a rotation" lab.csv --units cm --columns time=1,matrix=2..17
angles=(--units cm --columns "time=a, Knife.position=b..d, Knife.euler=5-7")
reads a,b,c,d,e,f,g 1,9,9,9,0,0,0 1.25,1,2,3,-90,90,180 Knife "${angles[@]}" --euler xzx --angles degrees
reads a,b,c,d,e,f,g 1,9,9,9,0,0,0 1.25,1,2,3,90,90,0 Knife "${angles[@]}" --euler fixed-xyz --angles degrees
reads a,b,c,d,e,f,g 1,9,9,9,0,0,0 1.25,1,2,3,1.5707963,1.5707963,0 Knife "${angles[@]}" --euler YXZ --angles radians
reads t,x,y,z,roll_deg,pitch_deg,yaw_deg 1,9,9,9,0,0,0 1.25,1,2,3,90,90,0 tool --units cm
reads h,m,s,u,v,w,a,b,c,d 4,15,59.9,9,9,9,1,0,0,0 4,16,0.15,3,2,1,$turn tool --units cm --quaternion wxyz \
    --columns clock=1..3,position=w+v+u,quaternion=a..d

printf '%s\n' time,left_x,left_y,left_z,right_x,right_y,right_z 0,1,1,1,5,5,5 0.1,4,5,1,5,5,7 0.2,4,5,2,5,5,9 >wide.csv
printf '%s\n' time,Tool,x,y,z 0,left,1,1,1 0,right,5,5,5 0.1,left,4,5,1 0.1,right,5,5,7 0.2,right,5,5,9 \
    0.2,LEFT,4,5,2 >long.csv
for file in wide.csv long.csv; do
    import $file --units mm --held right --axis 0,2,0
    expect_json '[.tools[] | [.name, .held, .has_rotation]] == [["left", false, false], ["right", true, false]]'
    expect_tool 0 3 0 0 0 0 6
    expect_pose 3 right 0.2 0.005 0.005 0.009 1 0 0 0
    expect_sql "SELECT text ->> 'axis', text ->> 'held' FROM events WHERE kind = 'imported'" '[0,1,0]|["right"]'
done
import wide.csv --units mm --reference left
expect_pose 3 right 0.2 0.001 0 0.007 1 0 0 0
