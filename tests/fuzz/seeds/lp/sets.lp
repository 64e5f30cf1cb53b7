Minimize
 obj: x + y
Subject To
 q: x + [ x ^2 - 2 x * y ] <= 4
Lazy Constraints 2
 x + y >= 1
Bounds
 2 <= x <= 1e999
Semi-Continuous
 x
SOS
 s: S1:: x:1 y:-2
 S2:: x: 1 z: 2
End
