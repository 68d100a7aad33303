# Each tests/fuzz/NAME.c is a libFuzzer target, built as build/fuzz/NAME. `make fuzz` runs each for
# FUZZ_SECONDS; `make fuzz-NAME` runs one. What a run learns, and what crashed it, stays in
# build/fuzz/runs/NAME.
FUZZ_CC ?= $(firstword $(foreach clang,clang clang-22 clang-19 clang-14,$(shell \
	$(clang) -print-runtime-dir 2>/dev/null | xargs -I{} find {} -name 'libclang_rt.fuzzer*' \
	2>/dev/null | grep -q . && echo $(clang))) clang)
FUZZ_SECONDS ?= 300
FUZZ_NAMES := $(patsubst tests/fuzz/%.c,%,$(wildcard tests/fuzz/*.c))
FUZZ_OBJECTS := $(filter-out %/cli/main.o,$(SOURCES:%.c=$(BUILD)/instrumented/%.o))
FUZZ_LIBRARY := $(BUILD)/instrumented/librocdoctor.a
# FUZZ_CC takes a search, so it is made once, and only if something needs it.
fuzz_cc = $(eval fuzz_cc := $(filter ccache,$(CC)) $(FUZZ_CC))$(fuzz_cc)
FUZZ_FLAGS = $(LANGUAGE) $(LIBRARY_FLAGS) -O1 -gline-tables-only -fsanitize=address,undefined \
	-fno-sanitize-recover=all -DFUZZING_BUILD_MODE_UNSAFE_FOR_PRODUCTION

SYSTEM_TEST_NEEDS += $(FUZZ_NAMES:%=$(BUILD)/fuzz/%)

.PHONY: fuzz
fuzz: $(FUZZ_NAMES:%=fuzz-%)

fuzz-%: $(BUILD)/fuzz/%
	tests/fuzz/run $* $(BUILD)/fuzz/runs/$* -max_total_time=$(FUZZ_SECONDS)

$(BUILD)/instrumented/%.o: %.c
	@mkdir -p $(@D)
	$(fuzz_cc) $(FUZZ_FLAGS) -fsanitize=fuzzer-no-link -MMD -MP -c -o $@ $<

$(FUZZ_LIBRARY): $(FUZZ_OBJECTS) $(BUILD)/embedded.o
	@rm -f $@
	@$(AR) qcs $@ $^

$(FUZZ_NAMES:%=$(BUILD)/fuzz/%): $(BUILD)/fuzz/%: tests/fuzz/%.c $(wildcard tests/fuzz/*.h) $(FUZZ_LIBRARY)
	@mkdir -p $(@D)
	$(fuzz_cc) $(FUZZ_FLAGS) -fsanitize=fuzzer -o $@ $< $(FUZZ_LIBRARY) $(LIBS)

-include $(FUZZ_OBJECTS:.o=.d)
