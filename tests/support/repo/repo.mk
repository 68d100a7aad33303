SYSTEM_TEST_NEEDS += $(BUILD)/debian-root.tar

# A bare system of this Debian's release, for `install` to change. Without it, those tests skip.
$(BUILD)/debian-root.tar:
	@. /etc/os-release; if [ "$$(id -u) $$ID" = "0 debian" ] && command -v mmdebstrap >/dev/null; then \
		echo "Building a Debian root as $@."; mkdir -p $(@D); \
		libraries=$$(dpkg-query -W -f '$${Version} $${Package}\n' | grep -Eo ' lib(curl4|archive13)(t64)?$$' | xargs); \
		unshare -m mmdebstrap --quiet --variant=apt --include="sudo passwd $$libraries" \
			"$$VERSION_CODENAME" $@; fi
