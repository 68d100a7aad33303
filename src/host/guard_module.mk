# It is loaded into other programs, so it is never sanitized.
EMBEDDED := $(EMBEDDED) $(BUILD)/modules/guard.so

$(BUILD)/modules/guard.so: $(addprefix src/host/,guard_module.c guard_module.h control.c control.h)
	@mkdir -p $(@D)
	$(CC) $(LANGUAGE) $(WARNINGS) $(CPPFLAGS) -O2 -fPIC -shared -s -o $@ $(filter %.c,$^)
