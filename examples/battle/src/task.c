#include "task.h"

struct Task gTasks[MAX_TASKS];

// Gives the task's slot, or MAX_TASKS if there is no room.
s32 CreateTask(TaskFunc func)
{
    s32 slot = 0;

    while (slot < MAX_TASKS && gTasks[slot].isActive)
        slot++;
    if (slot < MAX_TASKS)
        gTasks[slot] = (struct Task){.func = func, .isActive = TRUE};
    return slot;
}

void DestroyTask(struct Task *task)
{
    task->isActive = FALSE;
}

void RunTasks(void)
{
    for (struct Task *task = gTasks; task < gTasks + MAX_TASKS; task++)
    {
        if (task->isActive)
        {
            task->func(task);
            task->age++;
        }
    }
}
