@ Each paragraph is a script, and its last line gives the bytes that GNU as 2.40 for ARM makes of it.

.byte 1<<2+1, 1|2&0, 2+3*4, 1+1|2, 6^3&1, 7-2-1, 16>>1>>1, 1!2
@ = 05 00 0e 04 01 04 04 fd

.byte 1<2, 2<=1, 1==1&&2, 3-1==2, 1<>1, 0||5, 1<2<3, 1||0&&0
@ = ff 00 01 ff 00 01 ff 01

.byte -7/2, -7%2, -1>>62, ~0, !5, !0, - -3, [1+2]*2, -255
@ = fd ff 03 ff 00 01 03 06 01

.byte 0b11, 010, 0XF, 5U, 'a', ';', '\n'
@ = 03 08 0f 05 61 3b 0a

.2byte 0x1234, -2 ; .4byte 1 ; .hword ; .8byte -2
@ = 34 12 fe ff 01 00 00 00 fe ff ff ff ff ff ff ff

.byte 1 ; .align ; .byte 2 ; .balign 2, 7 ; .space 2, 9 ; .align 3
@ = 01 00 00 00 02 07 09 09

.byte later, x
.set x, 1 ; .set x, x + 1 ; later = x * 8
.byte x
@ = 10 01 02

start: .byte (end - start) / 2, . - start, end - .
1: .byte 1f - 1b
1: .byte 1b - start
end:
@ = 02 01 03 01 04

.macro three a=10, b=11, c=12
.byte \a, \b, \c
.endm
three 1 2 3 ; three 1 -2 ; three 1,,3 ; three c = 1 b=2 ; THREE "1 + 1" 3 ; three 1, c=(1 + 2),
@ = 01 02 03 ff 0b 0c 01 0b 03 0a 02 01 02 03 0c 01 0b 03

.macro scaled speed:req
.2byte 256 * \speed
.endm
scaled speed=819/256
@ = 33 03

.macro list first, rest:vararg
.byte \first, (.Lend_\@ - .Lstart_\@) / 2
.Lstart_\@: .2byte \rest
.Lend_\@:
.endm
list 1 ; list 2, 3, 4
@ = 01 00 02 02 03 00 04 00

.macro down n
.ifeq \n
.exitm
.endif
.byte \n
down (\n-1)
.endm
down 3
@ = 03 02 01

.macro choose n
.if \n == 0 ; .byte 10
.elseif \n == 1
.ifdef nothing ; .byte 99 ; .else ; .byte 11 ; .endif
.elseif \n < 3 ; .byte 12
.else ; .byte 13
.endif
.endm
choose 0 ; choose 1 ; choose 2 ; choose 3 ; choose (undefined_name == 1)
@ = 0a 0b 0c 0d 0a

.macro texts a, b
.ifb \b ; .byte 1 ; .endif
.ifnb \b ; .byte 2 ; .endif
.ifc \a,\b ; .byte 3 ; .endif
.endm
texts x ; texts x, x ; texts x, y
@ = 01 02 03 02

.macro command name, opcode
.macro \name operand
.byte \opcode, \operand
.endm
.endm
command wait, 4
wait 60
.purgem wait
command wait, 5
wait 1
@ = 04 3c 05 01

.macro sized width, name
\name\()_start: .\width\()byte 7
.endm
sized 2, a ; sized 4, b ; .byte b_start - a_start
@ = 07 00 07 00 00 00 02

.set n, 0
.rept 3 ; .byte n ; .set n, n + 1 ; .endr
.macro each values:vararg
.irp value, \values ; .byte \value * 2 ; .endr
.endm
each 1, 2 3
.irpc digit, 45 ; .byte \digit ; .endr
@ = 00 01 02 02 04 06 04 05
