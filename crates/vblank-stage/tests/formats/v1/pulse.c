static const union AffineAnimCmd sPulse[] =
{
    AFFINEANIMCMD_FRAME(0x100, 0x100, 0, 0),
    AFFINEANIMCMD_FRAME(8, -8, 2, 5),
    AFFINEANIMCMD_FRAME(-8, 8, -2, 5),
    AFFINEANIMCMD_JUMP(1),
};
