# `make play` and `make test` are all that a newcomer needs. Each installs what is missing first.

BUILD_PACKAGES := build-essential pkg-config libudev-dev libasound2-dev
WINDOW_PACKAGES := libvulkan1 mesa-vulkan-drivers libxkbcommon-x11-0 libxcursor1 libxi6 libx11-xcb1
TEST_PACKAGES := xvfb xdotool imagemagick ffmpeg python3

# Rust's installer puts cargo here, and a shell that was open before then does not know it yet.
export PATH := $(PATH):$(HOME)/.cargo/bin

# The Python packages that the benchmarks measure against live here.
PEERS := $(CURDIR)/target/peers

PROFILE := release

.PHONY: play test bench fuzz dist check-installs

play:
	@tools/prepare $(BUILD_PACKAGES) $(WINDOW_PACKAGES)
	env cargo run --release --locked -- play $(ARGS)

test:
	@tools/prepare $(BUILD_PACKAGES) $(WINDOW_PACKAGES) $(TEST_PACKAGES)
	env cargo test --locked $(ARGS)

bench:
	@tools/prepare $(BUILD_PACKAGES) $(WINDOW_PACKAGES) $(TEST_PACKAGES) python3-venv
	@test -x $(PEERS)/bin/python || { python3 -m venv $(PEERS) && $(PEERS)/bin/pip install -q minigrid; }
	env BENCH_PYTHON=$(PEERS)/bin/python cargo bench --locked --features peers --bench benchmarks -- $(ARGS)

fuzz:
	@tools/prepare build-essential
	tools/fuzz $(ARGS)

dist:
	@tools/prepare $(BUILD_PACKAGES) python3
	python3 tools/dist.py $(PROFILE)

check-installs:
	@tools/prepare $(BUILD_PACKAGES) $(WINDOW_PACKAGES) $(TEST_PACKAGES) git
	tools/check-installs $(PROFILE)
