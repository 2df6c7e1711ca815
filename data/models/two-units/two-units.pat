rbp : 8 4

A just ahead
H 1 0.25 units 0.1 0.05
T 7 2 units 1 0
end

A well ahead
H 1 0.25 units 0.45 0.05
T 7 2 units 1 0
end

B just ahead
H 1 0.25 units 0.9 0.95
T 7 2 units 0 1
end

B well ahead
H 1 0.25 units 0.55 0.95
T 7 2 units 0 1
end
