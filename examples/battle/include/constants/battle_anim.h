// The constants that the scripts and the C share.
#pragma once

// Whom a command is for.
#define ANIM_ATTACKER 0
#define ANIM_TARGET   1
#define ANIM_BACKDROP 2 // only for `tint`

// The first byte of each command.
#define CMD_END                 0
#define CMD_DELAY               1
#define CMD_WAITFORVISUALFINISH 2
#define CMD_CREATESPRITE        3
#define CMD_CREATEVISUALTASK    4
#define CMD_PLAYSE              5
#define CMD_CALL                6
#define CMD_RETURN              7
#define CMD_GOTO                8
#define CMD_CHOOSETWOTURNANIM   9

#define MAX_ANIM_ARGS 8

// Each channel is from 0 to 31.
#define RGB(r, g, b) ((r) | ((g) << 5) | ((b) << 10))
#define RGB_BLACK    RGB(0, 0, 0)
#define RGB_WHITE    RGB(31, 31, 31)
