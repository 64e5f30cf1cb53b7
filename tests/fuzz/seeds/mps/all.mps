NAME seed
OBJSENSE
    MAX
ROWS
 N  obj
 G  a
 L  b
 E  c
 N  spare
COLUMNS
    x         obj       1              a         2
    M 'MARKER' 'INTORG'
    z obj 1 b -1e3
    M 'MARKER' 'INTEND'
    y 1       c         1
RHS
    RHS a 1 obj 2
RANGES
    RNG c -2
BOUNDS
 UP BND x 4
 BV BND z
 MI BND x
 SC BND x 3
QUADOBJ
 x x 2
QMATRIX
 x z 1
 z x 1
QSECTION obj
 z z 1
QCMATRIX a
 x x 1
INDICATORS
 IF a z 0
SOS
 S1 SOS s 1
ENDATA
