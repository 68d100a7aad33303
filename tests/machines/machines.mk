# Writes the made-up machines of sample.txt under build/machines/NAME. A line of the list there is
# a name, "faulty" or "healthy", and the arguments that `check` takes for it.
MACHINES := $(BUILD)/machines/list
TEST_NEEDS += $(MACHINES)

.PHONY: machines
machines: $(MACHINES)

$(MACHINES): tests/machines/sample.txt tests/machines/score $(wildcard tests/machines/*.py tests/machines/cases/*.py)
	@mkdir -p $(@D)
	tests/machines/score --build-only --folder $(@D) $$(cat $<) >$@
