# The mail reader's longer runs.

FUZZ_SECONDS ?= 600
fuzz_dir := build/fuzz

$(fuzz_dir)/mail: tests/mail/fuzz.c $(wildcard tests/mail/*.h) \
		$(filter tool/util/% tool/kernel/% tool/mail/%,$(TOOL_SRCS))
	@mkdir -p $(@D)
	$(Q)clang $(TOOL_CPPFLAGS) -O1 -g -fsanitize=fuzzer,address,undefined \
		-fno-sanitize-recover=all -o $@ $(filter %.c,$^) $(TOOL_LIBS)

.PHONY: fuzz check-mail-damage
fuzz: $(fuzz_dir)/mail ## fuzz the mail reader under sanitizers, for FUZZ_SECONDS
	$(Q)install -D -m 644 tests/mail/sample.txt $(fuzz_dir)/tree/drivers/sample.c
	$(Q)cd $(fuzz_dir) && G_SLICE=always-malloc G_DEBUG=fatal-criticals ./mail corpus \
		-max_total_time=$(FUZZ_SECONDS) -max_len=8192 -timeout=60 -print_final_stats=1

check-mail-damage: build/tests/mail/test-damage ## damage and mend real hunks, from 6.1 to 6.12
	$(Q)$< "$$(tests/lib/debian-kernel 6.1 source)" "$$(tests/lib/debian-kernel 6.12 source)" \
		"$$(tests/lib/debian-kernel 5.10 source)" drivers/infiniband/hw/mlx4 drivers/infiniband/hw/mlx5 \
		drivers/net/ethernet/mellanox drivers/net/ethernet/microsoft
