# Shortcuts for CMake. BUILD names the build folder, and CMAKE_FLAGS is passed on when configuring.
BUILD ?= build
JOBS ?= $(shell nproc)
FUZZ_SECONDS ?= 300
MAKEFLAGS += --no-print-directory

.PHONY: all configure demo test bench bench-files fuzz clean

all: configure
	cmake --build $(BUILD) --parallel $(JOBS) --target svmip

configure:
	@sh tools/install-packages.sh build
	cmake -S . -B $(BUILD) $(CMAKE_FLAGS)

demo: all
	@sh examples/demo.sh $(BUILD)/bin/svmip

test: configure
	@sh tools/install-packages.sh test
	cmake --build $(BUILD) --parallel $(JOBS)
	@: > $(BUILD)/skipped.txt
	ctest --test-dir $(BUILD) --output-on-failure --parallel $(JOBS)
	@sort -u $(BUILD)/skipped.txt

# Resumes from $(BUILD)/ramp-results.txt. ONLY is a regular expression on "SET FORMULATION SOLVER".
bench: configure
	cmake --build $(BUILD) --parallel $(JOBS) --target bench_ramp
	$(BUILD)/bin/bench_ramp $(BUILD)/ramp-results.txt --only '$(value ONLY)' --data ../shared/data/brooks \
	  --docs docs/benchmarks.md

bench-files: configure
	cmake --build $(BUILD) --parallel $(JOBS) --target bench_files
	$(BUILD)/bin/bench_files

fuzz:
	@sh tools/install-packages.sh build fuzz
	cmake -S . -B $(BUILD)-fuzz -DSVMIP_FUZZ=ON -DCMAKE_CXX_COMPILER=clang++ -DCMAKE_BUILD_TYPE=RelWithDebInfo
	cmake --build $(BUILD)-fuzz --parallel $(JOBS) --target fuzz_mps fuzz_lp fuzz_solution fuzz_data
	for reader in mps lp solution data; do \
	  mkdir -p $(BUILD)-fuzz/corpus/$$reader && \
	  $(BUILD)-fuzz/bin/fuzz_$$reader -max_total_time=$(FUZZ_SECONDS) -artifact_prefix=$(BUILD)-fuzz/ \
	    $(BUILD)-fuzz/corpus/$$reader tests/fuzz/seeds/$$reader || exit 1; \
	done

clean:
	rm -rf $(BUILD) $(BUILD)-fuzz
