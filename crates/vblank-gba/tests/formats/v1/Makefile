EDITION ?= DAY
CPPFLAGS := -iquote include -D$(EDITION)
ART := graphics

$(ART)/pair.4bpp: %.4bpp: %.png
	$(GFX) $< $@ -mwidth 2 -mheight 2

$(ART)/joined.4bpp: $(ART)/grey.4bpp \
                    $(ART)/pair.4bpp
	@cat $^ >$@
