// A task is a function that runs once a frame until it destroys itself.
#pragma once

#include "global.h"
#include "constants/battle_anim.h"

#define MAX_TASKS 8

struct Task;
typedef void (*TaskFunc)(struct Task *task);

struct Task
{
    TaskFunc func;
    bool isActive;
    s16 age; // frames since it was made
    s16 args[MAX_ANIM_ARGS];
};

extern struct Task gTasks[MAX_TASKS];

s32 CreateTask(TaskFunc func);
void DestroyTask(struct Task *task);
void RunTasks(void);
