# The Life editions. Each image is the sources in asm/common plus those in the edition's folder.

LIFE_ASM := life-prg/asm
LIFE_OUT := target/asm/life
LIFE_DEMOS := $(LIFE_OUT)/shooter.inc $(LIFE_OUT)/oscillators.inc
life_objects = $(patsubst $(LIFE_ASM)/%.s,$(LIFE_OUT)/%.o,$(sort $(wildcard $(LIFE_ASM)/$(1)/*.s)))

LIFE_WITH_MENUS := life-prg/images/classic.prg life-prg/images/turbo.prg

IMAGES += $(LIFE_WITH_MENUS)

life-prg/images/classic.prg: $(call life_objects,classic)
life-prg/images/turbo.prg: $(call life_objects,turbo)
$(LIFE_WITH_MENUS): life-prg/images/%.prg: $(LIFE_ASM)/life.cfg $(call life_objects,common)
	ld65 --config $< -Ln $(LIFE_OUT)/$*.labels -o $@ $(filter %.o,$^)

$(LIFE_OUT)/%.o: $(LIFE_ASM)/%.s $(wildcard $(LIFE_ASM)/*.inc)
	@mkdir -p $(@D)
	ca65 -g -I $(LIFE_ASM) -I $(LIFE_OUT) -o $@ $<

$(LIFE_OUT)/common/demos.o: $(LIFE_DEMOS)
$(call life_objects,turbo): $(wildcard $(LIFE_ASM)/turbo/*.inc)

# Each row of a pattern becomes a call of the `cells` macro in demos.s.
$(LIFE_DEMOS): $(LIFE_OUT)/%.inc: assets/patterns/%.cells
	@mkdir -p $(@D)
	sed -e '/^!/d' -e 's/.*/cells "&"/' $< > $@

IMAGES += life-prg/images/loader.bin

life-prg/images/loader.bin: $(LIFE_OUT)/cartridge/loader.o
	ld65 --target none --start-addr 0x8000 -D __STACKSTART__=0xA800 -o $@ $<
