# Installing and packaging.
PREFIX ?= /usr/local
INSTALL ?= install

MANUALS := $(wildcard docs/man/*.1)
DOCUMENTS := README.md CHANGELOG.md $(wildcard docs/*.md docs/*.png) $(call files,examples,*.java)
DIST_NAME := tenure-$(VERSION)

installed = "$(DESTDIR)$(PREFIX)/$(1)"

.PHONY: install uninstall dist deb

# The stand-in is called java, so it stays off PATH.
install: all
	$(INSTALL) -D -t $(call installed,bin) $(BUILD)/bin/tenure $(BUILD)/bin/tenure-analyze
	$(INSTALL) -D -t $(call installed,lib/tenure/launcher/bin) $(BUILD)/launcher/bin/java
	$(INSTALL) -D -m 644 -t $(call installed,lib/tenure) $(BUILD)/lib/tenure.so
	$(INSTALL) -D -m 644 -t $(call installed,share/man/man1) $(MANUALS)
	$(INSTALL) -D -m 644 packaging/completion.bash $(call installed,share/bash-completion/completions/tenure)
	ln -sf tenure $(call installed,share/bash-completion/completions/tenure-analyze)
	for file in $(DOCUMENTS); do $(INSTALL) -D -m 644 $$file $(call installed,share/doc/tenure)/$$file || exit; done

uninstall:
	rm -f $(foreach name,tenure tenure-analyze,$(call installed,bin/$(name)) \
	    $(call installed,share/bash-completion/completions/$(name)))
	rm -f $(foreach manual,$(notdir $(MANUALS)),$(call installed,share/man/man1/$(manual)))
	rm -rf $(call installed,lib/tenure) $(call installed,share/doc/tenure)

dist:
	@mkdir -p $(BUILD)
	tar -czf $(BUILD)/$(DIST_NAME).tar.gz --transform 's,^,$(DIST_NAME)/,S' --sort=name --owner=0 --group=0 \
	    .ci .clang-format .clang-tidy .gitattributes .gitignore CHANGELOG.md Makefile README.md \
	    analyzer docs examples mk packaging recorder schemas scripts support tests vm

deb:
	@scripts/install-packages build package
	@$(MAKE) $(PARALLEL) all
	rm -rf $(BUILD)/deb
	$(MAKE) --no-print-directory install PREFIX=/usr DESTDIR=$(BUILD)/deb/debian/tenure
	packaging/build-deb $(BUILD)/deb $(VERSION)
