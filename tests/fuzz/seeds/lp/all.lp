\Problem name: seed
Maximize
 obj: 3x + 2 y[1,-2] - 4 + [ 2 x ^2 + x * z ] / 2
Subject To
 a: -1 <= x + - z <= 1e3
 b: z = 1 -> x >= -inf
 0 >= -1
 q: [ x^2 ] =< 4
Bounds
 x free
 1 <= z <= 5
Generals
 x
Binaries
 z
semi-continuous
 x
sos
 s: S1:: x:1
End
