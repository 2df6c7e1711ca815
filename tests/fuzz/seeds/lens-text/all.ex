# note
proc:{a {b}} max:2 min:1 grace:0.5 defT:-;
name:"a b" freq:2 3
[0-1 actI:0.5] i:0 {out 1} * T:(out 1) 1
[2] B:1 NaN;
