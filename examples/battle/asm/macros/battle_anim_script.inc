@ The commands, which src/battle_anim.c runs.

	@ Waits for the sprites and tasks, and ends the animation.
	.macro end
	.byte CMD_END
	.endm

	@ Runs the next command this many frames later.
	.macro delay frames:req
	.byte CMD_DELAY, \frames
	.endm

	@ Waits until every sprite and task has finished.
	.macro waitforvisualfinish
	.byte CMD_WAITFORVISUALFINISH
	.endm

	@ A count, and then that many 16-bit numbers.
	.macro arguments values:vararg
	.byte (.Lend_\@ - .Lstart_\@) / 2
.Lstart_\@:
	.2byte \values
.Lend_\@:
	.if .Lend_\@ - .Lstart_\@ > 2 * MAX_ANIM_ARGS
	.error "a sprite or a task takes at most 8 arguments"
	.endif
	.endm

	@ Makes a sprite at a battler. Its callback says what the arguments mean.
	.macro createsprite template:req, battler:req, args:vararg
	.byte CMD_CREATESPRITE
	.4byte \template
	.byte \battler
	arguments \args
	.endm

	@ Starts a task. Its function says what the arguments mean.
	.macro createvisualtask function:req, args:vararg
	.byte CMD_CREATEVISUALTASK
	.4byte \function
	arguments \args
	.endm

	@ Plays a sound effect.
	.macro playse sound:req
	.byte CMD_PLAYSE
	.2byte \sound
	.endm

	@ Runs another script until its `return`.
	.macro call script:req
	.byte CMD_CALL
	.4byte \script
	.endm

	@ Goes back to the command after the last `call`.
	.macro return
	.byte CMD_RETURN
	.endm

	@ Goes on at another script.
	.macro goto script:req
	.byte CMD_GOTO
	.4byte \script
	.endm

	@ Goes on at one script in a move's first turn, and at another in its second.
	.macro choosetwoturnanim first:req, second:req
	.byte CMD_CHOOSETWOTURNANIM
	.4byte \first, \second
	.endm

@ Short ways to start the common tasks.

	@ Shakes a battler from side to side.
	.macro shake battler:req, distance=3, frames=16
	createvisualtask AnimTask_Shake, \battler, \distance, \frames
	.endm

	@ Moves a battler the way that the attacker faces, and back.
	.macro lunge battler:req, distance:req, frames:req
	createvisualtask AnimTask_Lunge, \battler, \distance, \frames
	.endm

	@ Flattens a battler by some 256ths, and lets it spring back.
	.macro squash battler:req, amount:req, frames:req
	createvisualtask AnimTask_Squash, \battler, \amount, \frames
	.endm

	@ Fades a battler or the backdrop between two strengths of a colour, in sixteenths.
	.macro tint whom:req, color:req, from=0, to=0, frames:req
	createvisualtask AnimTask_Tint, \whom, \color, \from, \to, \frames
	.endm

	@ Fades through black to another environment.
	.macro fadetobg environment:req, frames=24
	createvisualtask AnimTask_ChangeEnvironment, \environment, \frames
	.endm

	@ Fades back to the battle's own environment.
	.macro restorebg frames=24
	fadetobg -1, \frames
	.endm
