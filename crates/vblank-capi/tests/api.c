/* The C API as a C program uses it, and misuses it. Run it from the root of the repository. */

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <vblank.h>

#define EXPECT(holds) expect(holds, #holds, __LINE__)
#define OK(call) EXPECT((call) == VB_OK)
#define SAME(text, expected) EXPECT(strcmp(text, expected) == 0)
#define LIST(items) items, sizeof items / sizeof *items, &count

static size_t count;

static void expect(bool holds, const char *what, int line) {
    if (!holds) {
        fprintf(stderr, "api.c:%d: %s does not hold. The last error: %s\n", line, what, vb_last_error());
        exit(EXIT_FAILURE);
    }
}

static const char GAME[] =
    "include \"art/art.stage\"\n"
    "scene { size 32, 16; color \"#102030\" }\n"
    "var score = 0; var table = [5, 6]; var zero = 0\n"
    "extern function ground(x) { return 1 }\n"
    "function reward(points) { score += points }\n"
    "function crash { wait 1 / zero }\n"
    "animation idle { show spark[0]; hold }\n"
    "animation flare { sound \"whoosh\"; emit \"flared\", 7; show spark[1]; hold }\n"
    "player Hero { var health = 3; @body = idle; play @body; on tick { x += axis(left_x) / 64; y = ground(x) } }\n";

static const char ART[] =
    "art spark = \"spark.png\" { grid 24, 24; origin center; hotspot tip 20, 12; hurt 0, 0, 24, 24; attack 8, 8, 8, 8 }";

static void supply(VbLoader loader, const char *name, const char *script) {
    static char png[1 << 16];
    if (strcmp(name, "game.stage") == 0) {
        OK(vb_loader_supply(loader, name, script, strlen(script)));
    } else if (strcmp(name, "art/art.stage") == 0) {
        OK(vb_loader_supply(loader, name, ART, strlen(ART)));
    } else if (strcmp(name, "art/spark.png") == 0) {
        FILE *file = fopen("examples/fight/spark.png", "rb");
        EXPECT(file != NULL);
        OK(vb_loader_supply(loader, name, png, fread(png, 1, sizeof png, file)));
        fclose(file);
    }
}

static VbStatus compile(const char *script, VbProgram *program) {
    VbLoader loader;
    const char *names[4];
    OK(vb_loader_new("game.stage", &loader));
    while (vb_loader_advance(loader, &count) == VB_OK && count > 0) {
        OK(vb_loader_wanted(loader, LIST(names)));
        for (size_t i = 0; i < count; i++) supply(loader, names[i], script);
    }
    VbStatus status = vb_loader_finish(loader, program);
    OK(vb_loader_free(loader));
    return status;
}

typedef struct Game {
    VbProgram program;
    VbStage stage;
    VbActor hero;
    VbType type;
    VbVariable x, y, health;
    VbGlobal score;
    VbAnimation body, flare;
} Game;

static Game start(void) {
    Game game;
    OK(compile(GAME, &game.program));
    OK(vb_find_type(game.program, "Hero", &game.type));
    OK(vb_find_variable(game.program, "x", &game.x));
    OK(vb_find_variable(game.program, "y", &game.y));
    OK(vb_find_variable(game.program, "health", &game.health));
    OK(vb_find_global(game.program, "score", &game.score));
    OK(vb_find_animation(game.program, "@body", &game.body));
    OK(vb_find_animation(game.program, "flare", &game.flare));
    OK(vb_stage_empty(game.program, &game.stage));
    OK(vb_actor_spawn(game.stage, game.type, (VbPoint){10, 0}, &game.hero));
    OK(vb_stage_tick(game.stage, NULL, 0));
    return game;
}

static void finish(Game game) {
    OK(vb_stage_free(game.stage));
    OK(vb_program_free(game.program));
}

static int32_t get(Game game, VbVariable variable) {
    int32_t value;
    OK(vb_actor_get(game.stage, game.hero, variable, &value));
    return value;
}

static uint64_t hash(VbStage stage) {
    uint64_t value;
    OK(vb_stage_hash(stage, &value));
    return value;
}

static void a_program_lists_what_it_declares(void) {
    Game game = start();
    VbTypeInfo types[1];
    VbVariableInfo variables[32];
    VbGlobalInfo globals[8];
    VbFunctionInfo functions[3];
    const char *names[2];
    OK(vb_program_types(game.program, LIST(types)));
    SAME(types[0].name, "Hero");
    EXPECT(types[0].role == VB_ROLE_PLAYER);
    OK(vb_program_variables(game.program, "Hero", LIST(variables)));
    SAME(variables[count - 1].name, "health");
    EXPECT(variables[count - 1].first_value == 3);
    OK(vb_program_globals(game.program, LIST(globals)));
    SAME(globals[5].name, "table");
    EXPECT(globals[5].length == 2 && !globals[5].is_constant);
    OK(vb_program_functions(game.program, LIST(functions)));
    EXPECT(functions[0].is_extern && functions[0].parameters == 1 && !functions[1].is_extern);
    OK(vb_program_sounds(game.program, LIST(names)));
    SAME(names[0], "whoosh");
    OK(vb_program_events(game.program, LIST(names)));
    SAME(names[0], "flared");
    OK(vb_program_problems(game.program, LIST(names)));
    EXPECT(count == 0);

    names[1] = NULL;
    EXPECT(vb_program_animations(game.program, names, 1, &count) == VB_TOO_SMALL && count == 2 && names[1] == NULL);
    SAME(names[0], "idle");
    OK(vb_program_animations(game.program, NULL, 0, &count));
    EXPECT(count == 2);
    finish(game);
}

static void the_host_moves_actors_and_reads_what_happened(void) {
    Game game = start();
    VbEvent events[4];
    VbLayer layers[2];
    VbBox boxes[4];
    VbHotspot hotspots[1];
    VbActorInfo actors[2];
    VbCollision collisions[4];
    VbActor twin;
    OK(vb_stage_tick(game.stage, &(VbPad){.left_x = 128}, 1));
    OK(vb_stage_tick(game.stage, &(VbPad){.buttons = VB_BUTTON_LEFT}, 1));
    EXPECT(get(game, game.x) == 10 + 2 - 4);

    OK(vb_actor_add(game.stage, game.hero, game.flare, &(VbStart){.behind = true, .hotspot = "tip"}));
    OK(vb_actor_layers(game.stage, game.hero, LIST(layers)));
    SAME(layers[0].animation, "flare");
    SAME(layers[0].art, "spark");
    OK(vb_stage_tick(game.stage, NULL, 0));
    OK(vb_stage_events(game.stage, LIST(events)));
    EXPECT(count == 2 && events[0].kind == VB_EVENT_KIND_SOUND && events[1].value == 7 && events[1].actor == game.hero);
    SAME(events[1].name, "flared");
    OK(vb_actor_stop(game.stage, game.hero, game.flare));
    OK(vb_actor_switch(game.stage, game.hero, game.body, game.flare, false));
    OK(vb_actor_play(game.stage, game.hero, game.body, NULL));
    OK(vb_actor_layers(game.stage, game.hero, LIST(layers)));
    EXPECT(count == 1 && layers[0].frame == 1);
    OK(vb_actor_boxes(game.stage, game.hero, LIST(boxes)));
    EXPECT(count == 2 && boxes[0].kind == VB_BOX_KIND_HURT && boxes[0].rect.x == -4 && boxes[0].name == NULL);
    OK(vb_actor_hotspots(game.stage, game.hero, LIST(hotspots)));
    EXPECT(hotspots[0].position.x == 16);

    OK(vb_actor_spawn(game.stage, game.type, (VbPoint){12, 0}, &twin));
    OK(vb_actor_freeze(game.stage, game.hero, 3));
    OK(vb_stage_tick(game.stage, NULL, 0));
    OK(vb_stage_collisions(game.stage, LIST(collisions)));
    EXPECT(count == 2 && collisions[0].is_hit && collisions[0].began && collisions[0].other == twin);
    OK(vb_actor_destroy(game.stage, twin));
    OK(vb_stage_actors(game.stage, LIST(actors)));
    EXPECT(count == 1 && actors[0].frozen == 2);
    finish(game);
}

static void a_fault_names_its_line(void) {
    Game game = start();
    VbFunction crash;
    VbFault faults[1];
    OK(vb_find_function(game.program, "crash", &crash));
    OK(vb_stage_start(game.stage, game.hero, crash, NULL, 0));
    OK(vb_stage_tick(game.stage, NULL, 0));
    OK(vb_stage_faults(game.stage, LIST(faults)));
    SAME(faults[0].message, "Hero 1, line 6: this divides by zero");
    finish(game);
}

static void sprites_and_sheets_make_the_rendered_picture(void) {
    static VbColor sheet[1 << 16], screen[32 * 16];
    Game game = start();
    VbSprite sprites[1];
    VbSize sizes[1];
    VbScene scene;
    size_t solid = 0;
    OK(vb_program_scene(game.program, &scene));
    OK(vb_program_images(game.program, LIST(sizes)));
    OK(vb_program_pixels(game.program, 0, LIST(sheet)));
    OK(vb_stage_sprites(game.stage, LIST(sprites)));
    OK(vb_stage_render(game.stage, LIST(screen)));
    EXPECT(sprites[0].x_scale == 256 && sprites[0].angle == 0 && sprites[0].tint.a == 255 && sprites[0].flash.a == 0);
    for (int32_t at = 0; at < 32 * 16; at++) {
        VbRect region = sprites[0].region;
        uint32_t x = (uint32_t)(at % 32 - sprites[0].position.x), y = (uint32_t)(at / 32 - sprites[0].position.y);
        VbColor color = {0};
        if (x < region.width && y < region.height) color = sheet[((uint32_t)region.y + y) * sizes[0].width + (uint32_t)region.x + x];
        solid += color.a == 255;
        EXPECT(memcmp(&screen[at], color.a ? &color : &scene.color, sizeof color) == 0);
    }
    EXPECT(solid > 0);
    finish(game);
}

static VbCaller latest_caller;

static int32_t ground(void *user, const VbCall *call) {
    const Game *game = user;
    int32_t health, score;
    OK(vb_caller_get(call->caller, call->actor, game->health, &health));
    OK(vb_caller_global(call->caller, game->score, &score));
    EXPECT(vb_stage_tick(game->stage, NULL, 0) == VB_BUSY);
    latest_caller = call->caller;
    return score + 100 * health + call->values[0] + (int32_t)call->ticks;
}

static void the_hosts_function_outlasts_a_rollback_a_save_and_a_reload(void) {
    static uint8_t bytes[1 << 12];
    static char edited[sizeof GAME + 64];
    Game game = start();
    VbFunction function, reward;
    VbSnapshot live, saved;
    VbProgram program;
    const char *losses;
    int32_t value = 1000;
    OK(vb_find_function(game.program, "ground", &function));
    OK(vb_find_function(game.program, "reward", &reward));
    EXPECT(vb_stage_provide(game.stage, function, 2, ground, &game) == VB_REFUSED);
    OK(vb_stage_provide(game.stage, function, 1, ground, &game));
    OK(vb_stage_snapshot(game.stage, &live));
    OK(vb_stage_start(game.stage, 0, reward, &value, 1));
    OK(vb_stage_snapshot_into(game.stage, live));
    OK(vb_snapshot_save(live, LIST(bytes)));
    EXPECT(vb_snapshot_load(bytes, count - 1, &saved) == VB_BAD_SNAPSHOT);
    OK(vb_snapshot_load(bytes, count, &saved));

    uint64_t before = hash(game.stage);
    for (int round = 0; round < 2; round++) {
        OK(vb_stage_tick(game.stage, NULL, 0));
        EXPECT(get(game, game.y) == 1312);
        OK(vb_actor_set(game.stage, game.hero, game.health, 9));
        OK(vb_global_set(game.stage, game.score, 0));
        OK(vb_stage_restore(game.stage, round ? live : saved));
        EXPECT(hash(game.stage) == before);
    }
    EXPECT(vb_caller_global(latest_caller, game.score, &value) == VB_BAD_HANDLE);

    snprintf(edited, sizeof edited, "var first = 0; object New { var other = 0 }\n%s", GAME);
    OK(compile(edited, &program));
    OK(vb_stage_reload(game.stage, program, &losses));
    OK(vb_program_free(program));
    SAME(losses, "");
    OK(vb_stage_tick(game.stage, NULL, 0));
    EXPECT(get(game, game.y) == 1312);

    OK(compile("main { }", &program));
    OK(vb_stage_reload(game.stage, program, NULL));
    OK(vb_program_free(program));
    EXPECT(vb_global_get(game.stage, game.score, &value) == VB_UNKNOWN_NAME);
    EXPECT(vb_stage_restore(game.stage, saved) == VB_BAD_SNAPSHOT);
    OK(vb_stage_restore_what_fits(game.stage, saved, &losses));
    EXPECT(strstr(losses, "Hero") != NULL);
    OK(vb_snapshot_free(live));
    OK(vb_snapshot_free(saved));
    finish(game);
}

static int32_t free_the_stage(void *user, const VbCall *call) {
    (void)call;
    OK(vb_stage_free(*(VbStage *)user));
    return 0;
}

static void misuse_is_an_error_code(void) {
    Game game = start();
    VbProgram program;
    VbStage stage;
    VbFunction function;
    VbActorInfo actors[2];
    VbPad pads[5] = {{0}};
    int32_t value;
    EXPECT(vb_program_load("no such.stage", &program) == VB_BAD_SCRIPT);
    EXPECT(compile("\nart a = \"gone.png\"", &program) == VB_BAD_SCRIPT);
    SAME(vb_last_error(), "game.stage: line 2: there is no file `gone.png`");
    EXPECT(vb_program_load(NULL, &program) == VB_BAD_ARGUMENT);
    EXPECT(vb_program_load("\xff", &program) == VB_BAD_ARGUMENT);
    EXPECT(vb_find_type(game.program, "Heor", &game.type) == VB_UNKNOWN_NAME);
    EXPECT(vb_find_value(game.program, "idle", &value) == VB_UNKNOWN_NAME);
    EXPECT(vb_program_pixels(game.program, 9, NULL, 0, &count) == VB_BAD_ARGUMENT);
    EXPECT(vb_stage_new(game.program, NULL) == VB_BAD_ARGUMENT);
    EXPECT(vb_stage_new((VbProgram){0}, &stage) == VB_BAD_HANDLE);
    EXPECT(vb_stage_seed((VbStage){game.program.id}, 1) == VB_BAD_HANDLE);
    EXPECT(vb_stage_tick(game.stage, NULL, 1) == VB_BAD_ARGUMENT);
    EXPECT(vb_stage_tick(game.stage, pads, 5) == VB_BAD_ARGUMENT);
    EXPECT(vb_stage_sprites(game.stage, NULL, 0, NULL) == VB_BAD_ARGUMENT);
    EXPECT(vb_stage_restore(game.stage, (VbSnapshot){0}) == VB_BAD_HANDLE);
    EXPECT(vb_actor_get(game.stage, 0, game.x, &value) == VB_STALE_ACTOR);
    EXPECT(vb_actor_set(game.stage, -5, game.x, 1) == VB_STALE_ACTOR);
    EXPECT(vb_actor_set(game.stage, game.hero, (VbVariable){0}, 1) == VB_UNKNOWN_NAME);
    EXPECT(vb_actor_play(game.stage, game.hero, game.flare, &(VbStart){.offset = {"x"}}) == VB_BAD_ARGUMENT);
    EXPECT(vb_caller_global((VbCaller){0}, game.score, &value) == VB_BAD_HANDLE);
    EXPECT(vb_actor_spawn(game.stage, game.type, (VbPoint){0}, NULL) == VB_BAD_ARGUMENT);
    OK(vb_stage_actors(game.stage, LIST(actors)));
    EXPECT(count == 1);

    OK(vb_find_function(game.program, "ground", &function));
    EXPECT(vb_stage_provide(game.stage, function, 1, NULL, NULL) == VB_BAD_ARGUMENT);
    OK(vb_stage_provide(game.stage, function, 1, free_the_stage, &game.stage));
    OK(vb_stage_tick(game.stage, NULL, 0));
    OK(vb_stage_new(game.program, &stage));
    EXPECT(vb_stage_tick(game.stage, NULL, 0) == VB_BAD_HANDLE);
    EXPECT(vb_stage_free(game.stage) == VB_BAD_HANDLE);

    uint64_t ticks;
    OK(vb_program_free(game.program));
    EXPECT(vb_program_free(game.program) == VB_BAD_HANDLE);
    OK(vb_stage_tick(stage, pads, 4));
    OK(vb_stage_ticks(stage, &ticks));
    EXPECT(ticks == 1);
    OK(vb_stage_free(stage));
}

int main(void) {
    SAME(vb_last_error(), "");
    a_program_lists_what_it_declares();
    the_host_moves_actors_and_reads_what_happened();
    a_fault_names_its_line();
    sprites_and_sheets_make_the_rendered_picture();
    the_hosts_function_outlasts_a_rollback_a_save_and_a_reload();
    misuse_is_an_error_code();
    puts("the C API passes");
    return EXIT_SUCCESS;
}
