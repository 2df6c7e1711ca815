rbp : 10 1

point 1 (nearby)
frequency 0
H 1 1 cue -0.82
T! 1 10 output -0.95
end

point 1
H 1 1 cue -0.95
T! 1 10 output -0.95
end

point 2 (nearby)
frequency 0
H 1 1 cue -0.33
T! 1 10 output -0.5
end

point 2
H 1 1 cue -0.5
T! 1 10 output -0.5
end

point 3 (nearby)
frequency 0
H 1 1 cue 0.2
T! 1 10 output 0.05
end

point 3
H 1 1 cue 0.05
T! 1 10 output 0.05
end

point 4 (nearby)
frequency 0
H 1 1 cue 0.36
T! 1 10 output 0.5
end

point 4
H 1 1 cue 0.5
T! 1 10 output 0.5
end

point 5 (nearby)
frequency 0
H 1 1 cue 0.86
T! 1 10 output 0.95
end

point 5
H 1 1 cue 0.95
T! 1 10 output 0.95
end
