// Each move's row in gBattleAnims_Moves.
#pragma once

#define MOVE_NONE          0
#define MOVE_CINDER_VOLLEY 1
#define MOVE_HEADLONG      2
#define MOVE_RIPTIDE       3
#define MOVE_SKY_BOLT      4
#define MOVE_LEAF_WHIRL    5
#define MOVE_STARFALL      6
#define MOVE_BASK          7
