/* The C API of vblank's stage. The manual is docs/hosts.md.
 *
 * Status   Nearly every function gives a VbStatus. After a failure, vb_last_error() tells the cause.
 * Handles  Programs, loaders, stages and snapshots are numbers, not pointers. One that is zero or
 *          has been freed gives VB_BAD_HANDLE.
 * Pointers Each is null, or points at as much as its function says. A null one that is needed
 *          gives VB_BAD_ARGUMENT. Text is UTF-8 and ends in a zero.
 * Lists    A function with `items, capacity, count` sets *count to the whole length, and writes as
 *          many items as fit. If some do not, it gives VB_TOO_SMALL. Pass null items to get the count alone.
 * Names    A name that you are given lasts while its program does, or a stage plays that program.
 * Threads  Any thread may call. A stage, loader or snapshot that another call is changing gives VB_BUSY.
 */

#ifndef VBLANK_H
#define VBLANK_H

/* Made by cbindgen from the crate vblank-capi. Do not edit. */

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define VB_BUTTON_UP (1 << 0)

#define VB_BUTTON_DOWN (1 << 1)

#define VB_BUTTON_LEFT (1 << 2)

#define VB_BUTTON_RIGHT (1 << 3)

#define VB_BUTTON_A (1 << 4)

#define VB_BUTTON_B (1 << 5)

#define VB_BUTTON_X (1 << 6)

#define VB_BUTTON_Y (1 << 7)

#define VB_BUTTON_L (1 << 8)

#define VB_BUTTON_R (1 << 9)

#define VB_BUTTON_START (1 << 10)

#define VB_BUTTON_SELECT (1 << 11)

// How a call ended. A later release may add failures.
typedef enum VbStatus {
    // It did its job.
    VB_OK,
    // A handle is zero, has been freed, or is of another kind.
    VB_BAD_HANDLE,
    // A pointer is null, a text is not UTF-8, or a number is out of range.
    VB_BAD_ARGUMENT,
    // A list has more items than there is room for.
    VB_TOO_SMALL,
    // Another thread is using the object, or the call comes from one of the stage's own `extern` functions.
    VB_BUSY,
    // A script does not load.
    VB_BAD_SCRIPT,
    // A snapshot is damaged, or does not fit the script.
    VB_BAD_SNAPSHOT,
    // The script, or the actor's type, has nothing of this name.
    VB_UNKNOWN_NAME,
    // The actor has been destroyed, or never was.
    VB_STALE_ACTOR,
    // The stage cannot do that, or is at one of its limits.
    VB_REFUSED,
    // A bug in vblank. The object can only be freed.
    VB_PANIC,
} VbStatus;

// The three kinds of actor.
typedef enum VbRole {
    VB_ROLE_PLAYER,
    VB_ROLE_OBJECT,
    VB_ROLE_STATUS,
} VbRole;

// What a box is for.
typedef enum VbBoxKind {
    VB_BOX_KIND_BOUNDS,
    VB_BOX_KIND_ATTACK,
    VB_BOX_KIND_HURT,
} VbBoxKind;

// What an event tells, and so what its name is. A later release may add kinds.
typedef enum VbEventKind {
    // A script asked for this sound.
    VB_EVENT_KIND_SOUND,
    // A script emitted this event, with its value or 0.
    VB_EVENT_KIND_EMITTED,
    // An actor of this type was spawned.
    VB_EVENT_KIND_SPAWNED,
    // An actor of this type was destroyed.
    VB_EVENT_KIND_DESTROYED,
    // This animation ran to its end.
    VB_EVENT_KIND_ENDED,
    // The actor's line started this handler.
    VB_EVENT_KIND_LINE,
    // `char` bound the actor to this character.
    VB_EVENT_KIND_BOUND,
    // The actor cast this effect.
    VB_EVENT_KIND_CAST,
    // This effect asks for the sound whose number is the value.
    VB_EVENT_KIND_EFFECT_SOUND,
} VbEventKind;

// A program that is playing.
typedef struct VbStage {
    uint64_t id;
} VbStage;

// An actor's number, as a script's variable holds it. 0 is nobody, and no number is used twice.
typedef int32_t VbActor;

// In pixels. y grows downwards.
typedef struct VbPoint {
    int32_t x;
    int32_t y;
} VbPoint;

// A living actor.
typedef struct VbActorInfo {
    VbActor actor;
    const char *type_name;
    enum VbRole role;
    // In the world, before the camera.
    struct VbPoint position;
    // The turns that it has yet to skip.
    uint32_t frozen;
} VbActorInfo;

// Stands for a type of actor. It outlasts a reload, and needs no freeing.
typedef struct VbType {
    uint64_t bits;
} VbType;

// Stands for a variable of actors. It outlasts a reload, and needs no freeing.
typedef struct VbVariable {
    uint64_t bits;
} VbVariable;

// Stands for an animation, or a slot such as "@walk". It outlasts a reload, and needs no freeing.
typedef struct VbAnimation {
    uint64_t bits;
} VbAnimation;

// How an animation starts. All zeros is the default, and so is a null pointer to it.
typedef struct VbStart {
    // It begins anew if it is already running.
    bool again;
    // It is drawn behind the other layers.
    bool behind;
    // The hotspot of the primary sprite on which its origin stays.
    const char *hotspot;
    // The actor's variable that turns it.
    const char *angle;
    // The actor's variables that displace it. Give both or neither.
    const char *offset[2];
} VbStart;

// One running animation of an actor.
typedef struct VbLayer {
    const char *animation;
    // The art that it shows, or null.
    const char *art;
    uint32_t frame;
} VbLayer;

// By its top left corner.
typedef struct VbRect {
    int32_t x;
    int32_t y;
    uint32_t width;
    uint32_t height;
} VbRect;

// One of an actor's boxes, in the world.
typedef struct VbBox {
    enum VbBoxKind kind;
    struct VbRect rect;
    // Null if it has none.
    const char *name;
} VbBox;

// A hotspot of an actor's primary sprite, in the world.
typedef struct VbHotspot {
    const char *name;
    struct VbPoint position;
} VbHotspot;

// A compiled script with its art. Any number of stages can share one.
typedef struct VbProgram {
    uint64_t id;
} VbProgram;

typedef struct VbSize {
    uint32_t width;
    uint32_t height;
} VbSize;

// In sRGB, and not premultiplied.
typedef struct VbColor {
    uint8_t r;
    uint8_t g;
    uint8_t b;
    uint8_t a;
} VbColor;

// A piece of a sheet, placed on the screen.
typedef struct VbSprite {
    // Whose it is; a backdrop is nobody's.
    VbActor actor;
    // Which of the program's images it comes from.
    uint32_t image;
    // The part of that image.
    struct VbRect region;
    // Its number in its art.
    uint32_t frame;
    // Where its top left corner lies on the screen, before it is scaled and turned.
    struct VbPoint position;
    // It is scaled and then turned about this, which counts from its top left corner.
    struct VbPoint pivot;
    // 256 is life size. A negative scale mirrors it.
    int16_t x_scale;
    // The same, downwards.
    int16_t y_scale;
    // Anticlockwise, with 256 to the turn.
    uint8_t angle;
    // Reverses the region in place, from left to right.
    bool flip_x;
    // The same, from top to bottom.
    bool flip_y;
    // Its colours and their opacity are multiplied by this.
    struct VbColor tint;
    // Then this is added to them, as far as its `a` says.
    struct VbColor flash;
} VbSprite;

// Stands for a function. It outlasts a reload, and needs no freeing.
typedef struct VbFunction {
    uint64_t bits;
} VbFunction;

// Reads the stage during one call of a function of the host's, on the thread of that call.
typedef struct VbCaller {
    uint64_t id;
} VbCaller;

// One call of an `extern function`.
typedef struct VbCall {
    // As many as the function takes.
    const int32_t *values;
    // The owner of the calling script, or 0 for the scene.
    VbActor actor;
    // How many ticks the stage has begun.
    uint64_t ticks;
    // For vb_caller_get and vb_caller_global. The stage itself is busy.
    struct VbCaller caller;
} VbCall;

// Answers an `extern function`. It must return: no exception or longjmp may leave it.
typedef int32_t (*VbAnswer)(void *user, const struct VbCall *call);

// Stands for a global variable, or an element such as "table[3]". It outlasts a reload, and needs no freeing.
typedef struct VbGlobal {
    uint64_t bits;
} VbGlobal;

// Loads a script without the disk, by asking for each file that it needs.
typedef struct VbLoader {
    uint64_t id;
} VbLoader;

// What a script's `scene` says.
typedef struct VbScene {
    // Of the screen.
    struct VbSize size;
    // What lies behind everything.
    struct VbColor color;
} VbScene;

// A type of actor.
typedef struct VbTypeInfo {
    const char *name;
    enum VbRole role;
} VbTypeInfo;

// A variable of a type.
typedef struct VbVariableInfo {
    const char *name;
    int32_t first_value;
} VbVariableInfo;

// A global variable or array.
typedef struct VbGlobalInfo {
    const char *name;
    // 0 unless it is an array.
    size_t length;
    bool is_constant;
} VbGlobalInfo;

// A function of the script.
typedef struct VbFunctionInfo {
    const char *name;
    size_t parameters;
    bool is_extern;
} VbFunctionInfo;

// Something that happened in the latest tick.
typedef struct VbEvent {
    enum VbEventKind kind;
    // Whom it concerns, or 0 for the scene.
    VbActor actor;
    const char *name;
    int32_t value;
} VbEvent;

// Two actors whose boxes overlap.
typedef struct VbCollision {
    // The attacker of a hit, or the older actor of a touch.
    VbActor actor;
    // The other actor.
    VbActor other;
    // An attack box meets a hurt box. Otherwise the main bounds of both touch.
    bool is_hit;
    // The touch is new, or this attack had not yet hit the other.
    bool began;
    // The middle of the overlap, in the world.
    struct VbPoint point;
    // The value of the attack box's name, as vb_find_value gives it, or 0.
    int32_t attack_box;
    // The same for the hurt box.
    int32_t hurt_box;
} VbCollision;

// A script that was stopped because it could not go on. All others carry on.
typedef struct VbFault {
    // The script's owner, or 0 for the scene.
    VbActor actor;
    // The owner, the place and the cause. It lasts until the next tick.
    const char *message;
} VbFault;

// The whole state of a stage between two ticks.
typedef struct VbSnapshot {
    uint64_t id;
} VbSnapshot;

// One pad during a tick. Sticks go from -256, at the left or the top, to 256. Triggers go from 0 to 256.
typedef struct VbPad {
    // The VB_BUTTON bits of those that are down.
    uint16_t buttons;
    int16_t left_x;
    int16_t left_y;
    int16_t right_x;
    int16_t right_y;
    int16_t l;
    int16_t r;
} VbPad;

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Lists the living actors, oldest first.
enum VbStatus vb_stage_actors(struct VbStage stage,
                              struct VbActorInfo *items,
                              size_t capacity,
                              size_t *count);

// Makes an actor. Its handlers first run in the next tick, so that its variables can be set before.
enum VbStatus vb_actor_spawn(struct VbStage stage, struct VbType kind, struct VbPoint at, VbActor *actor);

// Removes an actor.
enum VbStatus vb_actor_destroy(struct VbStage stage, VbActor actor);

// Makes an actor skip its next turns.
enum VbStatus vb_actor_freeze(struct VbStage stage, VbActor actor, uint32_t turns);

// Gives one of an actor's variables.
enum VbStatus vb_actor_get(struct VbStage stage, VbActor actor, struct VbVariable variable, int32_t *value);

// Sets one of an actor's variables.
enum VbStatus vb_actor_set(struct VbStage stage, VbActor actor, struct VbVariable variable, int32_t value);

// Stops the actor's other animations, and runs this one as the primary.
enum VbStatus vb_actor_play(struct VbStage stage,
                            VbActor actor,
                            struct VbAnimation animation,
                            const struct VbStart *how);

// Runs one more animation, in front of the others.
enum VbStatus vb_actor_add(struct VbStage stage,
                           VbActor actor,
                           struct VbAnimation animation,
                           const struct VbStart *how);

// Stops one animation, if it is running.
enum VbStatus vb_actor_stop(struct VbStage stage, VbActor actor, struct VbAnimation animation);

// Puts another animation in a slot. If the slot's is running, the new one takes its place: from the
// beginning, or `smoothly` at the same command.
enum VbStatus vb_actor_switch(struct VbStage stage,
                              VbActor actor,
                              struct VbAnimation slot,
                              struct VbAnimation animation,
                              bool smoothly);

// Lists an actor's animations, from back to front.
enum VbStatus vb_actor_layers(struct VbStage stage,
                              VbActor actor,
                              struct VbLayer *items,
                              size_t capacity,
                              size_t *count);

// Lists the main bounds of an actor's primary sprite, and the attack and hurt boxes of all its layers.
enum VbStatus vb_actor_boxes(struct VbStage stage,
                             VbActor actor,
                             struct VbBox *items,
                             size_t capacity,
                             size_t *count);

// Lists the hotspots of an actor's primary sprite.
enum VbStatus vb_actor_hotspots(struct VbStage stage,
                                VbActor actor,
                                struct VbHotspot *items,
                                size_t capacity,
                                size_t *count);

// Lists the sizes of the images that sprites come from. Make a texture of each.
enum VbStatus vb_program_images(struct VbProgram program,
                                struct VbSize *items,
                                size_t capacity,
                                size_t *count);

// Lists the pixels of one image, in rows from the top.
enum VbStatus vb_program_pixels(struct VbProgram program,
                                size_t image,
                                struct VbColor *items,
                                size_t capacity,
                                size_t *count);

// Lists all that is to be drawn, from back to front. Spell effects are only in vb_stage_render.
enum VbStatus vb_stage_sprites(struct VbStage stage, struct VbSprite *items, size_t capacity, size_t *count);

// Draws the whole screen as `vblank render` does, and lists its pixels in rows from the top.
enum VbStatus vb_stage_render(struct VbStage stage, struct VbColor *items, size_t capacity, size_t *count);

// Answers the script's `extern function`, in place of its body. The answer outlasts a restore and a reload.
//
// A rollback plays ticks again, so the same values must give the same answer in the same tick.
// `user` is passed to each call, and must last as long as the stage.
enum VbStatus vb_stage_provide(struct VbStage stage,
                               struct VbFunction function,
                               size_t parameters,
                               VbAnswer answer,
                               void *user);

// Gives one of an actor's variables, during a call.
enum VbStatus vb_caller_get(struct VbCaller caller,
                            VbActor actor,
                            struct VbVariable variable,
                            int32_t *value);

// Gives a global variable, during a call.
enum VbStatus vb_caller_global(struct VbCaller caller, struct VbGlobal global, int32_t *value);

// Finds a type of actor.
enum VbStatus vb_find_type(struct VbProgram program, const char *name, struct VbType *handle);

// Finds an animation.
enum VbStatus vb_find_animation(struct VbProgram program, const char *name, struct VbAnimation *handle);

// Finds a variable of actors.
enum VbStatus vb_find_variable(struct VbProgram program, const char *name, struct VbVariable *handle);

// Finds a global variable.
enum VbStatus vb_find_global(struct VbProgram program, const char *name, struct VbGlobal *handle);

// Finds a function.
enum VbStatus vb_find_function(struct VbProgram program, const char *name, struct VbFunction *handle);

// Gives the value that a script has for the name of a box, an animation, art or a palette.
enum VbStatus vb_find_value(struct VbProgram program, const char *name, int32_t *value);

// Starts on a script, or on an Aseprite file.
enum VbStatus vb_loader_new(const char *script, struct VbLoader *loader);

// Finds which files are needed next, and gives their number. At 0, call vb_loader_finish.
//
// Each is asked for once. One that has not been supplied by the next call counts as missing.
enum VbStatus vb_loader_advance(struct VbLoader loader, size_t *count);

// Lists the files that vb_loader_advance found. The names last until its next call.
enum VbStatus vb_loader_wanted(struct VbLoader loader, const char **items, size_t capacity, size_t *count);

// Gives the content of a file. The bytes are copied.
enum VbStatus vb_loader_supply(struct VbLoader loader, const char *name, const void *bytes, size_t length);

// Gives the program. The loader must still be freed.
enum VbStatus vb_loader_finish(struct VbLoader loader, struct VbProgram *program);

// Frees a loader.
enum VbStatus vb_loader_free(struct VbLoader loader);

// Reads a script and the files that it names, or an Aseprite file.
enum VbStatus vb_program_load(const char *path, struct VbProgram *program);

// Lets go of a program. The stages that play it go on.
enum VbStatus vb_program_free(struct VbProgram program);

// Gives the size and colour of the screen.
enum VbStatus vb_program_scene(struct VbProgram program, struct VbScene *scene);

// Lists the types of actor.
enum VbStatus vb_program_types(struct VbProgram program,
                               struct VbTypeInfo *items,
                               size_t capacity,
                               size_t *count);

// Lists the variables of one type, the built-in ones first.
enum VbStatus vb_program_variables(struct VbProgram program,
                                   const char *type_name,
                                   struct VbVariableInfo *items,
                                   size_t capacity,
                                   size_t *count);

// Lists the global variables, the built-in ones first.
enum VbStatus vb_program_globals(struct VbProgram program,
                                 struct VbGlobalInfo *items,
                                 size_t capacity,
                                 size_t *count);

// Lists the functions.
enum VbStatus vb_program_functions(struct VbProgram program,
                                   struct VbFunctionInfo *items,
                                   size_t capacity,
                                   size_t *count);

// Lists the names of the animations.
enum VbStatus vb_program_animations(struct VbProgram program,
                                    const char **items,
                                    size_t capacity,
                                    size_t *count);

// Lists the names of the sounds that scripts can ask for.
enum VbStatus vb_program_sounds(struct VbProgram program, const char **items, size_t capacity, size_t *count);

// Lists the names of the events that scripts and frames of art can emit.
enum VbStatus vb_program_events(struct VbProgram program, const char **items, size_t capacity, size_t *count);

// Lists what looks wrong in the script, though it can run, as lines of text.
enum VbStatus vb_program_problems(struct VbProgram program,
                                  const char **items,
                                  size_t capacity,
                                  size_t *count);

// Lists the events of the latest tick, in order.
enum VbStatus vb_stage_events(struct VbStage stage, struct VbEvent *items, size_t capacity, size_t *count);

// Lists the overlaps at the end of the latest tick.
enum VbStatus vb_stage_collisions(struct VbStage stage,
                                  struct VbCollision *items,
                                  size_t capacity,
                                  size_t *count);

// Lists the scripts that had to be stopped in the latest tick.
enum VbStatus vb_stage_faults(struct VbStage stage, struct VbFault *items, size_t capacity, size_t *count);

// Takes a snapshot.
enum VbStatus vb_stage_snapshot(struct VbStage stage, struct VbSnapshot *snapshot);

// Overwrites an earlier snapshot and reuses its memory, so that a ring of them allocates nothing.
enum VbStatus vb_stage_snapshot_into(struct VbStage stage, struct VbSnapshot snapshot);

// Goes back to a snapshot. If it names anything that the stage's script lacks, nothing changes.
enum VbStatus vb_stage_restore(struct VbStage stage, struct VbSnapshot snapshot);

// Goes back to a snapshot that was made with another version of the script, keeping all that still has
// a place. `losses` is as for vb_stage_reload.
enum VbStatus vb_stage_restore_what_fits(struct VbStage stage,
                                         struct VbSnapshot snapshot,
                                         const char **losses);

// Lists the bytes of a snapshot as JSON, which every later version reads. No zero follows them.
enum VbStatus vb_snapshot_save(struct VbSnapshot snapshot, uint8_t *items, size_t capacity, size_t *count);

// Makes a snapshot of the bytes that vb_snapshot_save gave.
enum VbStatus vb_snapshot_load(const void *bytes, size_t length, struct VbSnapshot *snapshot);

// Frees a snapshot.
enum VbStatus vb_snapshot_free(struct VbSnapshot snapshot);

// Makes a stage before its first tick, in which the script's `main` will start.
enum VbStatus vb_stage_new(struct VbProgram program, struct VbStage *stage);

// Makes a stage on which `main` does not run.
enum VbStatus vb_stage_empty(struct VbProgram program, struct VbStage *stage);

// Frees a stage.
enum VbStatus vb_stage_free(struct VbStage stage);

// Decides the numbers that `random` gives from now on.
enum VbStatus vb_stage_seed(struct VbStage stage, uint64_t seed);

// Plays one sixtieth of a second, with up to four pads.
enum VbStatus vb_stage_tick(struct VbStage stage, const struct VbPad *pads, size_t count);

// Gives how many ticks it has played.
enum VbStatus vb_stage_ticks(struct VbStage stage, uint64_t *ticks);

// Gives a hash of the whole state, which is the same in every host and on every platform.
enum VbStatus vb_stage_hash(struct VbStage stage, uint64_t *hash);

// Goes on with an edited script, whose images replace the old ones.
//
// `losses` may be null. It gets a line for each thing that could not be kept, and lasts until the stage next has such a text to give.
enum VbStatus vb_stage_reload(struct VbStage stage,
                              struct VbProgram program,
                              const char **losses);

// Gives a global variable.
enum VbStatus vb_global_get(struct VbStage stage, struct VbGlobal global, int32_t *value);

// Sets a global variable.
enum VbStatus vb_global_set(struct VbStage stage, struct VbGlobal global, int32_t value);

// Starts one of the script's functions, as a script of `owner`, or with 0 of the scene.
enum VbStatus vb_stage_start(struct VbStage stage,
                             VbActor owner,
                             struct VbFunction function,
                             const int32_t *values,
                             size_t count);

// The cause of this thread's latest failure, or "". It lasts until the next failure.
const char *vb_last_error(void);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* VBLANK_H */
