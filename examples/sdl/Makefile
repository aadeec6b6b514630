# Needs SDL 2 and pkg-config. LIBRARY is where Cargo puts what it builds.
ROOT = ../..
PROFILE = release
LIBRARY = $(or $(CARGO_TARGET_DIR),$(ROOT)/target)/$(PROFILE:dev=debug)/libvblank_capi.a

CFLAGS = -std=c11 -O2 -Wall -Wextra -Wconversion -I$(ROOT)/crates/vblank-capi/include $(shell pkg-config --cflags sdl2)
LDLIBS = $(shell pkg-config --libs sdl2) -lm -lpthread -ldl

fight: fight.c library
	$(CC) $(CFLAGS) $(CPPFLAGS) -o $@ $< $(LIBRARY) $(LDLIBS)

library:
	cargo build --locked --profile $(PROFILE) -p vblank-capi

run: fight
	./fight ../fight/fight.stage

.PHONY: library run
