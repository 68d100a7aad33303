.PHONY: findings-page
findings-page: $(BUILD)/rocdoctor
	XDG_CONFIG_HOME=/nonexistent $< explain --format markdown >$(BUILD)/findings.md
	mv $(BUILD)/findings.md docs/findings.md
