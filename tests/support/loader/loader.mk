TEST_NEEDS += $(BUILD)/resolve

$(BUILD)/resolve: tests/support/loader/resolve.c $(TEST_LIBRARY)
	$(CC) $(LANGUAGE) $(WARNINGS) $(SANITIZE) -o $@ $^ $(LIBS)
