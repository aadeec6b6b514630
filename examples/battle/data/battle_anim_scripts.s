@ The moves. Open one with `vblank studio`, change a number, and save.
#include "constants/battle.h"
#include "constants/battle_anim.h"
#include "constants/songs.h"
	.include "asm/macros/battle_anim_script.inc"

	.section script_data, "aw", %progbits

	.align 2
gBattleAnims_Moves::
	.4byte Move_HEADLONG @ MOVE_NONE
	.4byte Move_CINDER_VOLLEY
	.4byte Move_HEADLONG
	.4byte Move_RIPTIDE
	.4byte Move_SKY_BOLT
	.4byte Move_LEAF_WHIRL
	.4byte Move_STARFALL
	.4byte Move_BASK

gBattleAnims_StatusConditions::
	.4byte Status_Sleep

Move_CINDER_VOLLEY:
	tint ANIM_BACKDROP, RGB(7, 0, 9), to=9, frames=12
	squash ANIM_ATTACKER, amount=40, frames=14
	delay 14
	playse SE_WHOOSH
	lunge ANIM_ATTACKER, distance=8, frames=20
	createsprite gFireballTemplate, ANIM_ATTACKER, -12, 6, 22, 24
	delay 7
	createsprite gFireballTemplate, ANIM_ATTACKER, 12, 10, 4, 24
	delay 7
	createsprite gFireballTemplate, ANIM_ATTACKER, 0, -8, 44, 24
	delay 10
	playse SE_CRACKLE
	shake ANIM_TARGET, distance=4, frames=34
	tint ANIM_TARGET, RGB(31, 8, 0), from=12, frames=40
	delay 18
	createsprite gBurstTemplate, ANIM_TARGET, -14, -10
	createsprite gBurstTemplate, ANIM_TARGET, 16, -2
	delay 10
	tint ANIM_BACKDROP, RGB(7, 0, 9), from=9, frames=12
	end

Move_HEADLONG:
	lunge ANIM_ATTACKER, distance=-8, frames=12
	waitforvisualfinish
	playse SE_WHOOSH
	lunge ANIM_ATTACKER, distance=76, frames=20
	delay 9
	playse SE_THUMP
	createsprite gImpactTemplate, ANIM_TARGET, -14, 6, 10
	lunge ANIM_TARGET, distance=14, frames=16
	tint ANIM_TARGET, RGB_WHITE, from=14, frames=12
	call ThrowSparks
	end

Move_RIPTIDE:
	squash ANIM_ATTACKER, amount=-36, frames=24
	playse SE_WAVE
	createvisualtask AnimTask_Flood, 146, 120
	delay 32
	shake ANIM_TARGET, distance=4, frames=64
	call RiptideBubbles
	call RiptideBubbles
	end
RiptideBubbles:
	createsprite gBubbleTemplate, ANIM_TARGET, -26, 22, 52, 30
	delay 5
	createsprite gBubbleTemplate, ANIM_TARGET, 18, 26, 60, 34
	delay 5
	createsprite gBubbleTemplate, ANIM_TARGET, -6, 16, 44, 24
	delay 5
	createsprite gBubbleTemplate, ANIM_TARGET, 32, 12, 40, 26
	delay 5
	return

Move_SKY_BOLT:
	tint ANIM_BACKDROP, RGB(1, 1, 6), to=11, frames=20
	createsprite gCloudTemplate, ANIM_TARGET, 0, -50, 86
	delay 4
	createsprite gCloudTemplate, ANIM_TARGET, -30, -46, 78
	createsprite gCloudTemplate, ANIM_TARGET, 30, -47, 78
	delay 30
	playse SE_THUNDER
	createsprite gBoltTemplate, ANIM_TARGET, 0, -10, 6
	tint ANIM_TARGET, RGB_WHITE, from=16, frames=6
	delay 10
	createsprite gBoltTemplate, ANIM_TARGET, 0, -10, 20
	createsprite gRingTemplate, ANIM_TARGET, 0, 24, 18
	createvisualtask AnimTask_ShakeGround, 4, 24
	shake ANIM_TARGET, distance=5, frames=28
	tint ANIM_TARGET, RGB(31, 31, 10), from=16, frames=28
	call ThrowSparks
	delay 28
	tint ANIM_BACKDROP, RGB(1, 1, 6), from=11, frames=16
	end

Move_LEAF_WHIRL:
	squash ANIM_ATTACKER, amount=32, frames=12
	tint ANIM_BACKDROP, RGB(0, 4, 4), to=8, frames=12
	delay 10
	playse SE_RUSTLE
	call LeafWhirlLeaves
	shake ANIM_TARGET, distance=3, frames=48
	call LeafWhirlLeaves
	call LeafWhirlLeaves
	playse SE_THUMP
	createsprite gImpactTemplate, ANIM_TARGET, -10, -6, 8
	delay 6
	createsprite gImpactTemplate, ANIM_TARGET, 12, 6, 8
	delay 20
	tint ANIM_BACKDROP, RGB(0, 4, 4), from=8, frames=12
	end
LeafWhirlLeaves:
	createsprite gLeafTemplate, ANIM_TARGET, 0, 42
	createsprite gLeafTemplate, ANIM_TARGET, 128, 42
	delay 6
	createsprite gLeafTemplate, ANIM_TARGET, 20, 42
	createsprite gLeafTemplate, ANIM_TARGET, 148, 42
	delay 6
	return

@ The first turn gathers light, and the second brings the stars down.
Move_STARFALL:
	choosetwoturnanim StarfallCharge, StarfallStrike
StarfallCharge:
	playse SE_CHIME
	tint ANIM_BACKDROP, RGB(2, 2, 8), to=9, frames=12
	tint ANIM_ATTACKER, RGB(31, 30, 18), to=12, frames=36
	call StarfallGather
	call StarfallGather
	waitforvisualfinish
	createsprite gRingTemplate, ANIM_ATTACKER, 0, 24, 16
	squash ANIM_ATTACKER, amount=-40, frames=14
	tint ANIM_ATTACKER, RGB(31, 30, 18), from=12, frames=16
	tint ANIM_BACKDROP, RGB(2, 2, 8), from=9, frames=16
	end
StarfallGather:
	createsprite gGatheringSparkTemplate, ANIM_ATTACKER, 0, 56, 22
	createsprite gGatheringSparkTemplate, ANIM_ATTACKER, 85, 56, 22
	createsprite gGatheringSparkTemplate, ANIM_ATTACKER, 171, 56, 22
	delay 5
	createsprite gGatheringSparkTemplate, ANIM_ATTACKER, 43, 56, 22
	createsprite gGatheringSparkTemplate, ANIM_ATTACKER, 128, 56, 22
	createsprite gGatheringSparkTemplate, ANIM_ATTACKER, 213, 56, 22
	delay 5
	return
StarfallStrike:
	fadetobg BATTLE_ENVIRONMENT_NIGHT
	waitforvisualfinish
	playse SE_WHOOSH
	createsprite gFallingStarTemplate, ANIM_TARGET, -24, 16, 170, 20
	delay 8
	createsprite gFallingStarTemplate, ANIM_TARGET, 24, 4, 170, 20
	delay 8
	createsprite gFallingStarTemplate, ANIM_TARGET, -6, -10, 200, 20
	delay 4
	shake ANIM_TARGET, frames=24
	delay 8
	createsprite gFallingStarTemplate, ANIM_TARGET, 0, 6, 380, 22
	delay 22
	playse SE_THUMP
	createsprite gImpactTemplate, ANIM_TARGET, 0, 4, 12
	createsprite gRingTemplate, ANIM_TARGET, 0, 24, 20
	createvisualtask AnimTask_ShakeGround, 5, 24
	squash ANIM_TARGET, amount=72, frames=16
	tint ANIM_TARGET, RGB_WHITE, from=16, frames=20
	call ThrowSparks
	waitforvisualfinish
	restorebg
	end

Move_BASK:
	playse SE_CHIME
	tint ANIM_BACKDROP, RGB(0, 5, 9), to=7, frames=20
	createvisualtask AnimTask_Beam, ANIM_ATTACKER, 38, 96
	delay 16
	tint ANIM_ATTACKER, RGB(31, 31, 20), to=8, frames=20
	squash ANIM_ATTACKER, amount=-24, frames=60
	call BaskSparks
	call BaskSparks
	tint ANIM_ATTACKER, RGB(31, 31, 20), from=8, frames=24
	delay 20
	tint ANIM_BACKDROP, RGB(0, 5, 9), from=7, frames=20
	end
BaskSparks:
	createsprite gRisingSparkTemplate, ANIM_ATTACKER, -22, 18, 44, 32
	delay 5
	createsprite gRisingSparkTemplate, ANIM_ATTACKER, 20, 10, 48, 32
	delay 5
	createsprite gRisingSparkTemplate, ANIM_ATTACKER, -6, 0, 40, 28
	delay 5
	createsprite gRisingSparkTemplate, ANIM_ATTACKER, 10, 24, 52, 32
	delay 5
	return

Status_Sleep:
	playse SE_SNORE
	squash ANIM_ATTACKER, amount=20, frames=72
	createsprite gSnoreTemplate, ANIM_ATTACKER, 16, -12, 24, 40
	delay 16
	createsprite gSnoreTemplate, ANIM_ATTACKER, 22, -12, 28, 40
	delay 16
	createsprite gSnoreTemplate, ANIM_ATTACKER, 28, -12, 32, 40
	end

ThrowSparks:
	createsprite gSparkTemplate, ANIM_TARGET, 10, 42, 20
	createsprite gSparkTemplate, ANIM_TARGET, 44, 34, 18
	createsprite gSparkTemplate, ANIM_TARGET, 80, 40, 22
	createsprite gSparkTemplate, ANIM_TARGET, 116, 44, 20
	createsprite gSparkTemplate, ANIM_TARGET, 150, 30, 16
	createsprite gSparkTemplate, ANIM_TARGET, 232, 30, 16
	return
