# Each tests/unit/NAME.c is one cmocka program. Other *.mk files add what the bats tests need to
# TEST_NEEDS, SYSTEM_TEST_NEEDS and BENCH_NEEDS.
UNIT_TESTS := $(patsubst tests/unit/%.c,$(BUILD)/unit/%,$(wildcard tests/unit/*.c))
TEST_LIBRARY := $(BUILD)/sanitized/librocdoctor.a

.PHONY: run-tests run-system-tests run-benchmarks
.SECONDEXPANSION:

$(TEST_LIBRARY): $(filter-out %/cli/main.o,$(TEST_OBJECTS)) $(BUILD)/embedded.o
	@rm -f $@
	@$(AR) qcs $@ $^

$(BUILD)/unit/%: tests/unit/%.c $(wildcard tests/unit/*.h) $(TEST_LIBRARY)
	@mkdir -p $(@D)
	$(CC) $(LANGUAGE) $(LIBRARY_FLAGS) $(UNIT_FLAGS) -Wall $(SANITIZE) -o $@ $< $(TEST_LIBRARY) \
		$(LIBS) -lcmocka

run-tests: $(BUILD)/rocdoctor $(BUILD)/sanitized/rocdoctor $(UNIT_TESTS) $$(TEST_NEEDS)
	@tests/run tests/machines/score $(UNIT_TESTS) $(wildcard tests/cli/*.bats)

run-system-tests: $(BUILD)/rocdoctor $(BUILD)/sanitized/rocdoctor $$(TEST_NEEDS) $$(SYSTEM_TEST_NEEDS)
	@tests/run $(wildcard tests/system/*.bats)

run-benchmarks: $(BUILD)/rocdoctor $$(TEST_NEEDS) $$(BENCH_NEEDS)
	@status=0; for script in tests/bench/*.sh; do $$script || status=1; done; exit $$status
