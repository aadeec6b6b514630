/* The example fight in SDL 2, through vblank's C API. Build and run it with `make run` in this folder.
 *
 *     fight SCRIPT [RECORDING]
 *
 * The arrow keys move, Z is the button A and X is B: in the fight, they strike and jump. Backspace rewinds,
 * and F5 reloads the script without stopping the game. Given a recording, it plays that and prints each
 * tick's hash. */

#include <SDL.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <vblank.h>

enum { TICKS_PER_SECOND = 60, ZOOM = 3, TICKS_OF_HISTORY = 600, MOST_ITEMS = 4096 };

typedef struct Sheet {
    SDL_Texture *picture;
    /* The same in white, which is added for a flash. */
    SDL_Texture *silhouette;
} Sheet;

typedef struct Game {
    SDL_Renderer *renderer;
    VbStage stage;
    VbScene scene;
    Sheet *sheets;
    size_t sheet_count;
    /* A ring, whose `kept` latest snapshots end before `next`. */
    VbSnapshot history[TICKS_OF_HISTORY];
    size_t next, kept;
} Game;

static void require(bool holds, const char *cause) {
    if (!holds) {
        fprintf(stderr, "%s\n", cause);
        exit(EXIT_FAILURE);
    }
}

static void check(VbStatus status) { require(status == VB_OK, vb_last_error()); }

static SDL_Texture *upload(SDL_Renderer *renderer, VbSize size, const VbColor *pixels, SDL_BlendMode mode) {
    int width = (int)size.width, height = (int)size.height;
    SDL_Texture *texture = SDL_CreateTexture(renderer, SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_STATIC, width, height);
    require(texture != NULL, SDL_GetError());
    SDL_UpdateTexture(texture, NULL, pixels, width * (int)sizeof *pixels);
    SDL_SetTextureBlendMode(texture, mode);
    return texture;
}

static Sheet make_sheet(SDL_Renderer *renderer, VbProgram program, size_t image, VbSize size) {
    size_t count = (size_t)size.width * size.height;
    VbColor *pixels = calloc(count, sizeof *pixels);
    require(pixels != NULL, "out of memory");
    check(vb_program_pixels(program, image, pixels, count, &count));
    Sheet sheet = {.picture = upload(renderer, size, pixels, SDL_BLENDMODE_BLEND)};
    for (size_t i = 0; i < count; i++) pixels[i].r = pixels[i].g = pixels[i].b = 255;
    sheet.silhouette = upload(renderer, size, pixels, SDL_BLENDMODE_ADD);
    free(pixels);
    return sheet;
}

static void free_sheets(Game *game) {
    for (size_t i = 0; i < game->sheet_count; i++) {
        SDL_DestroyTexture(game->sheets[i].picture);
        SDL_DestroyTexture(game->sheets[i].silhouette);
    }
    free(game->sheets);
}

static void take_art(Game *game, VbProgram program) {
    static VbSize sizes[MOST_ITEMS];
    free_sheets(game);
    check(vb_program_images(program, sizes, MOST_ITEMS, &game->sheet_count));
    game->sheets = calloc(game->sheet_count + 1, sizeof *game->sheets);
    require(game->sheets != NULL, "out of memory");
    for (size_t i = 0; i < game->sheet_count; i++) game->sheets[i] = make_sheet(game->renderer, program, i, sizes[i]);
    check(vb_program_scene(program, &game->scene));
    SDL_RenderSetLogicalSize(game->renderer, (int)game->scene.size.width, (int)game->scene.size.height);
}

static void start(Game *game, const char *script) {
    VbProgram program;
    VbGlobal autoplay;
    check(vb_program_load(script, &program));
    check(vb_find_global(program, "autoplay", &autoplay));
    check(vb_stage_new(program, &game->stage));
    check(vb_global_set(game->stage, autoplay, 0));
    for (size_t i = 0; i < TICKS_OF_HISTORY; i++) check(vb_stage_snapshot(game->stage, &game->history[i]));
    take_art(game, program);
    check(vb_program_free(program));
}

static void reload(Game *game, const char *script) {
    VbProgram program;
    const char *losses;
    if (vb_program_load(script, &program) != VB_OK) {
        fprintf(stderr, "%s\n", vb_last_error());
        return;
    }
    check(vb_stage_reload(game->stage, program, &losses));
    if (*losses) fprintf(stderr, "%s\n", losses);
    take_art(game, program);
    game->kept = 0;
    check(vb_program_free(program));
}

static void tick(Game *game, VbPad pad) {
    static VbEvent events[MOST_ITEMS];
    static VbFault faults[MOST_ITEMS];
    size_t count;
    check(vb_stage_snapshot_into(game->stage, game->history[game->next]));
    game->next = (game->next + 1) % TICKS_OF_HISTORY;
    game->kept += game->kept < TICKS_OF_HISTORY;

    check(vb_stage_tick(game->stage, &pad, 1));
    check(vb_stage_events(game->stage, events, MOST_ITEMS, &count));
    for (size_t i = 0; i < count; i++) {
        if (events[i].kind == VB_EVENT_KIND_SOUND) fprintf(stderr, "sound: %s\n", events[i].name);
    }
    check(vb_stage_faults(game->stage, faults, MOST_ITEMS, &count));
    for (size_t i = 0; i < count; i++) fprintf(stderr, "%s\n", faults[i].message);
}

static void tick_from_keys(Game *game) {
    const Uint8 *down = SDL_GetKeyboardState(NULL);
    if (!down[SDL_SCANCODE_BACKSPACE]) {
        int buttons = down[SDL_SCANCODE_UP] * VB_BUTTON_UP | down[SDL_SCANCODE_DOWN] * VB_BUTTON_DOWN |
                      down[SDL_SCANCODE_LEFT] * VB_BUTTON_LEFT | down[SDL_SCANCODE_RIGHT] * VB_BUTTON_RIGHT |
                      down[SDL_SCANCODE_Z] * VB_BUTTON_A | down[SDL_SCANCODE_X] * VB_BUTTON_B;
        tick(game, (VbPad){.buttons = (uint16_t)buttons});
    } else if (game->kept > 0) {
        game->kept--;
        game->next = (game->next + TICKS_OF_HISTORY - 1) % TICKS_OF_HISTORY;
        check(vb_stage_restore(game->stage, game->history[game->next]));
    }
}

/* Tells whether the recording had another tick. */
static bool tick_from_recording(Game *game, FILE *recording) {
    VbPad pad = {0};
    uint64_t hash;
    if (fscanf(recording, "%" SCNu16, &pad.buttons) != 1) return false;
    tick(game, pad);
    check(vb_stage_hash(game->stage, &hash));
    printf("%016" PRIx64 "\n", hash);
    return true;
}

static void draw_sprite(SDL_Renderer *renderer, const VbSprite *sprite, SDL_Texture *texture, VbColor color) {
    SDL_Rect region = {sprite->region.x, sprite->region.y, (int)sprite->region.width, (int)sprite->region.height};
    /* SDL has no negative scale, so that becomes a flip about the pivot. */
    bool mirrors_x = sprite->x_scale < 0, mirrors_y = sprite->y_scale < 0;
    float x_scale = (float)abs(sprite->x_scale) / 256, y_scale = (float)abs(sprite->y_scale) / 256;
    SDL_FPoint pivot = {(float)(mirrors_x ? region.w - sprite->pivot.x : sprite->pivot.x) * x_scale,
                        (float)(mirrors_y ? region.h - sprite->pivot.y : sprite->pivot.y) * y_scale};
    SDL_FRect place = {(float)(sprite->position.x + sprite->pivot.x) - pivot.x,
                       (float)(sprite->position.y + sprite->pivot.y) - pivot.y, (float)region.w * x_scale,
                       (float)region.h * y_scale};
    int flip = (sprite->flip_x != mirrors_x) * SDL_FLIP_HORIZONTAL | (sprite->flip_y != mirrors_y) * SDL_FLIP_VERTICAL;
    SDL_SetTextureColorMod(texture, color.r, color.g, color.b);
    SDL_SetTextureAlphaMod(texture, color.a);
    SDL_RenderCopyExF(renderer, texture, &region, &place, sprite->angle * -360.0 / 256, &pivot, (SDL_RendererFlip)flip);
}

static void draw(const Game *game) {
    static VbSprite sprites[MOST_ITEMS];
    size_t count;
    SDL_SetRenderDrawColor(game->renderer, game->scene.color.r, game->scene.color.g, game->scene.color.b, 255);
    SDL_RenderClear(game->renderer);
    check(vb_stage_sprites(game->stage, sprites, MOST_ITEMS, &count));
    for (const VbSprite *sprite = sprites; sprite < sprites + count; sprite++) {
        Sheet sheet = game->sheets[sprite->image];
        VbColor flash = sprite->flash;
        flash.a = (uint8_t)(flash.a * sprite->tint.a / 255);
        draw_sprite(game->renderer, sprite, sheet.picture, sprite->tint);
        if (flash.a > 0) draw_sprite(game->renderer, sprite, sheet.silhouette, flash);
    }
    SDL_RenderPresent(game->renderer);
}

static void play(Game *game, const char *script, FILE *recording) {
    /* The stage ticks sixty times a second, whatever the display does. */
    const Uint64 period = SDL_GetPerformanceFrequency() / TICKS_PER_SECOND;
    Uint64 due = SDL_GetPerformanceCounter();
    for (;;) {
        for (SDL_Event event; SDL_PollEvent(&event);) {
            if (event.type == SDL_QUIT) return;
            if (event.type == SDL_KEYDOWN && event.key.keysym.sym == SDLK_F5) reload(game, script);
        }
        while (SDL_GetPerformanceCounter() < due) SDL_Delay(1);
        Uint64 now = SDL_GetPerformanceCounter();
        if (now - due > period * TICKS_PER_SECOND / 4) due = now;
        for (; due <= now; due += period) {
            if (!recording) {
                tick_from_keys(game);
            } else if (!tick_from_recording(game, recording)) {
                return;
            }
        }
        draw(game);
    }
}

int main(int argc, char **argv) {
    static Game game;
    require(argc == 2 || argc == 3, "usage: fight SCRIPT [RECORDING]");
    FILE *recording = argc == 3 ? fopen(argv[2], "r") : NULL;
    require(argc == 2 || recording != NULL, "the recording cannot be opened");

    SDL_Window *window;
    bool has_window = SDL_Init(SDL_INIT_VIDEO) == 0 &&
                      SDL_CreateWindowAndRenderer(256 * ZOOM, 144 * ZOOM, SDL_WINDOW_RESIZABLE, &window, &game.renderer) == 0;
    if (!has_window) {
        fprintf(stderr, "%s\n", SDL_GetError());
        return EXIT_FAILURE;
    }
    SDL_SetWindowTitle(window, "vblank");
    start(&game, argv[1]);
    play(&game, argv[1], recording);

    for (size_t i = 0; i < TICKS_OF_HISTORY; i++) check(vb_snapshot_free(game.history[i]));
    check(vb_stage_free(game.stage));
    free_sheets(&game);
    SDL_DestroyRenderer(game.renderer);
    SDL_DestroyWindow(window);
    SDL_Quit();
    if (recording) fclose(recording);
    return EXIT_SUCCESS;
}
