// There is no sound, but vblank says when each of these would start.
#pragma once

#define SE_WHOOSH  1
#define SE_THUMP   2
#define SE_CRACKLE 3
#define SE_WAVE    4
#define SE_THUNDER 5
#define SE_RUSTLE  6
#define SE_CHIME   7
#define SE_SNORE   8
