	.set DOT, 10000
	.set RING, 10001
	.set STAR, 10002
	.set WALL, 10020

	.macro end
	.byte 0
	.endm
	.macro wait
	.byte 1
	.endm
	.macro load tag
	.byte 2
	.2byte \tag
	.endm
	.macro unload tag
	.byte 3
	.2byte \tag
	.endm
	.macro with opcode, target, values:vararg
	.byte \opcode
	.4byte \target
	.byte (.Lend_\@ - .Lstart_\@) / 2
.Lstart_\@:
	.2byte \values
.Lend_\@:
	.endm
	.macro sprite template, values:vararg
	with 4, \template, \values
	.endm
	.macro task function, values:vararg
	with 5, \function, \values
	.endm
	.macro goto label
	.byte 6
	.4byte \label
	.endm
	.macro call label
	.byte 7
	.4byte \label
	.endm
	.macro return
	.byte 8
	.endm
	.macro choosetwoturnanim first, second
	.byte 9
	.4byte \first, \second
	.endm
	.macro setarg index, value
	.byte 10, \index
	.2byte \value
	.endm

gBattleAnims_Moves::
	.4byte Move_LEAVE, Move_LEAVE

@ Its effect is EFFECT_TELEPORT, so it may leave its user hidden.
Move_LEAVE:
	task Hide, 1
	end
