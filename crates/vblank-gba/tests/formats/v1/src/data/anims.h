static const union AnimCmd sAnim_Swap[] =
{
#ifdef NIGHT
    ANIMCMD_FRAME(0, 9),
#else
    ANIMCMD_FRAME(0, 2),
#endif
    ANIMCMD_FRAME(4, 2),
    ANIMCMD_END,
};
static const union AnimCmd *const sAnims_Swap[] = {sAnim_Swap};
