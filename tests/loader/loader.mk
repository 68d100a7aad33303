TEST_NEEDS += $(BUILD)/resolve

$(BUILD)/resolve: tests/loader/resolve.c $(TEST_LIBRARY)
	$(CC) $(LANGUAGE) $(WARNINGS) $(SANITIZE) -o $@ $^ $(LIBS)
