# Debian's node_exporter and promtool. They are unpacked, because installing them would start
# servers. Where they cannot be had, the tests that need them skip.
SYSTEM_TEST_NEEDS += $(BUILD)/prometheus

$(BUILD)/prometheus:
	@mkdir -p $@
	@cd $@ && for package in prometheus-node-exporter prometheus promtool; do \
		apt-get download $$package >/dev/null 2>&1 && dpkg-deb -x $${package}_*.deb .; \
		rm -f $${package}_*.deb; \
	done
