NAME sets
ROWS
 N obj
 L c $ a comment
COLUMNS
 S1 marked 'MARKER' 'SOSORG'
 x obj 1 c 1.5D+01
 y c 1
 marked 'MARKER' 'SOSEND'
 z c 1
RHS
 R c 1
BOUNDS
 LO B x 2
 SC B x 5
 SI B y
 LO B z -1.79769313486232e+308
SOS
 S2 SOS set 1
 set x 1
 y:2
 z
QCMATRIX c
 x y 1
 y x 1
QSECTION c
 v v 1
ENDATA
NAME more
