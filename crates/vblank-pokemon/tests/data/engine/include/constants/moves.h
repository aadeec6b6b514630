#define MOVE_NONE 0
#define MOVE_LEAVE 1
