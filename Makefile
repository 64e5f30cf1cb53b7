# Shortcuts for CMake. BUILD names the build folder, and CMAKE_FLAGS is passed on when configuring.
BUILD ?= build
JOBS ?= $(shell nproc)
PREFIX ?= /usr/local
UCI ?= $(CURDIR)/../shared/data/uci
FUZZ_SECONDS ?= 300
FUZZ_READERS ?= mps lp solution data stored event
SEED ?= 1
PROBLEMS ?= 40
# Debian's, which is the one that has its NumPy.
PYTHON ?= /usr/bin/python3
MAKEFLAGS += --no-print-directory

.PHONY: all configure demo check test long without-unity python test-python wheel test-wheel bench-rules test-conda test-slurm bench-python bench-cplex differential metamorphic vendors targets databases reviews classifiers bench-models bench-paper bench-kernels bench-proofs install package sanitize sanitize-threads bench bench-zero-one bench-budgets bench-decisions bench-scorecards bench-explain bench-files bench-hinge bench-shapes python-tools fuzz clean

all: configure
	cmake --build $(BUILD) --parallel $(JOBS) --target svmip

configure:
	@sh tools/install-packages.sh build
	cmake -S . -B $(BUILD) $(CMAKE_FLAGS)

demo: all
	@sh examples/demo.sh $(BUILD)/bin/svmip

check: override CTEST_FLAGS += -LE slow
check test: configure
	@sh tools/install-packages.sh test
	cmake --build $(BUILD) --parallel $(JOBS)
	@: > $(BUILD)/skipped.txt
	ctest --test-dir $(BUILD) --output-on-failure --parallel $(JOBS) $(CTEST_FLAGS)
	@sort -u $(BUILD)/skipped.txt

# BINDINGS is a Python with nanobind, narwhals, scikit-learn, pandas, pytest and mypy.
BINDINGS ?= $(shell command -v python3)
python: override CMAKE_FLAGS += -DSVMIP_PYTHON=ON -DPython_EXECUTABLE=$(BINDINGS)
python: all
	cmake --build $(BUILD) --parallel $(JOBS) --target svmip_python

with_package = PYTHONPATH="$(abspath $(BUILD))/python" PATH="$(abspath $(BUILD))/bin:$$PATH" $(BINDINGS) -B
test-python: python
	$(with_package) -m mypy --cache-dir $(BUILD)/mypy
	$(with_package) -m pytest -q

# With Python 3.12 or later, the wheel is for the stable ABI, and so for every later version too.
WHEEL_PYTHON ?= $(PYTHON)
wheel:
	@sh tools/install-packages.sh wheel
	$(WHEEL_PYTHON) -m venv --clear $(BUILD)/wheel/env
	$(BUILD)/wheel/env/bin/pip install --quiet auditwheel patchelf wheel
	rm -rf $(BUILD)/wheel/plain
	$(BUILD)/wheel/env/bin/pip wheel --no-deps --wheel-dir $(BUILD)/wheel/plain --config-settings build-dir=$(BUILD)/wheel/objects .
	PATH="$(abspath $(BUILD))/wheel/env/bin:$$PATH" python tools/repair_wheel.py $(BUILD)/wheel/plain/*.whl $(BUILD)/wheels

test-wheel:
	@sh tools/install-packages.sh roots
	sh tools/test-wheel.sh $(BUILD)/wheels $(BUILD)/roots

test-slurm: all
	@sh tools/install-packages.sh slurm
	PATH="$(abspath $(BUILD))/bin:$$PATH" sh tests/testers/slurm.sh

test-conda:
	sh tools/test-conda.sh $(BUILD)-conda

# Any failing case is kept in $(BUILD).
differential metamorphic: all
	@sh tools/install-packages.sh testers
	cd $(BUILD) && PATH="$$PWD/bin:$$PATH" $(PYTHON) -B "$(CURDIR)/tests/testers/$@.py" $(SEED) $(PROBLEMS)

# SVMIP_PYTHON is a Python with gurobipy and cplex.
vendors: all
	cd $(BUILD) && PATH="$$PWD/bin:$$PATH" "$${SVMIP_PYTHON:-python3}" "$(CURDIR)/tests/testers/vendors.py" $(SEED) $(PROBLEMS)

# It needs the same Python, and scip, highs, cbc and glpsol.
targets: all
	PATH="$(abspath $(BUILD))/bin:$$PATH" "$${SVMIP_PYTHON:-python3}" -B tests/testers/targets.py \
	  tests/fixtures tests/fuzz/seeds ../shared/cases /usr/share/coin/Data/Sample

# SVMIP_PYTHON is a Python with duckdb, pandas and psycopg2.
databases: all
	@sh tools/install-packages.sh databases
	PATH="$(abspath $(BUILD))/bin:$$PATH" "$${SVMIP_PYTHON:-python3}" -B tests/testers/databases.py $(SEED) $(PROBLEMS)

# BINDINGS is a Python with PuLP, gurobipy and Pyomo.
reviews: all
	PATH="$(abspath $(BUILD))/bin:$$PATH" $(BINDINGS) -B tests/testers/reviews.py $(SEED) $(wildcard ../shared/cases/review/plant.py)

# SVMIP_PYTHON is a Python with pyscipopt.
classifiers: all
	cd $(BUILD) && PATH="$$PWD/bin:$$PATH" "$${SVMIP_PYTHON:-python3}" "$(CURDIR)/tests/testers/classifiers.py" $(SEED) $(PROBLEMS)

# This finds the includes that a file lacks.
without-unity:
	$(MAKE) check BUILD=$(BUILD)-apart CMAKE_FLAGS='$(CMAKE_FLAGS) -DSVMIP_UNITY=OFF -DSVMIP_WERROR=ON'

# A check that has passed on this commit is not run again.
passed = $(BUILD)/passed/$(shell git describe --always --dirty)
long:
	mkdir -p $(passed)
	for check in without-unity differential metamorphic vendors databases classifiers sanitize sanitize-threads fuzz; do \
	  test -e $(passed)/$$check || { $(MAKE) $$check PROBLEMS=1000 && touch $(passed)/$$check; } || exit 1; \
	done

install package: configure
	cmake --build $(BUILD) --parallel $(JOBS) --target svmip_man_page svmip_library
	$(deliver)

install: deliver = cmake --install $(BUILD) --prefix "$(PREFIX)"
package: deliver = sh tools/install-packages.sh package && cd $(BUILD) && cpack

# The package suite is left out, since it links programs that have no sanitizer.
sanitize:
	$(MAKE) test BUILD=$(BUILD)-address CTEST_FLAGS='-E package' \
	  CMAKE_FLAGS='$(CMAKE_FLAGS) -DSVMIP_SANITIZE=address,undefined -DCMAKE_CXX_FLAGS_RELEASE=-O1'

sanitize-threads:
	$(MAKE) test BUILD=$(BUILD)-thread CTEST_FLAGS="-R 'spatial|tree|tune|library'" \
	  CMAKE_FLAGS='$(CMAKE_FLAGS) -DSVMIP_SANITIZE=thread -DCMAKE_CXX_FLAGS_RELEASE=-O1'

# Resumes from $(BUILD)/ramp-results.txt. ONLY is a regular expression on "SET FORMULATION SOLVER".
bench: all
	cmake --build $(BUILD) --parallel $(JOBS) --target bench_ramp
	$(BUILD)/bin/bench_ramp $(BUILD)/ramp-results.txt --only '$(value ONLY)' --data ../shared/data \
	  --program $(BUILD)/bin/svmip --docs docs/benchmarks.md

bench-zero-one: all
	cmake --build $(BUILD) --parallel $(JOBS) --target bench_zero_one
	$(BUILD)/bin/bench_zero_one $(BUILD)/zero-one-results.txt --only '$(value ONLY)' --data ../shared/data \
	  --program $(BUILD)/bin/svmip --docs docs/papers.md

bench-budgets: all
	cmake --build $(BUILD) --parallel $(JOBS) --target bench_budgets
	$(BUILD)/bin/bench_budgets $(BUILD)/budget-results.txt --only '$(value ONLY)' --data ../shared/data \
	  --program $(BUILD)/bin/svmip --docs docs/benchmarks.md

bench-models: all
	for threads in 1 2; do \
	  $(PYTHON) -B tests/bench/models.py $(BUILD)/bin/svmip $(BUILD)/models ../shared --threads $$threads --docs docs/benchmarks.md || exit 1; \
	done

# SVMIP_PYTHON is a Python with pyscipopt and cplex. Each resumes from its folder in $(BUILD).
bench-paper bench-kernels bench-proofs: bench-%: all
	PATH="$(abspath $(BUILD))/bin:$$PATH" "$${SVMIP_PYTHON:-python3}" -B tests/bench/$*.py $(BUILD)/$* ../shared/data \
	  --only '$(value ONLY)' --seconds $(or $(SECONDS_EACH),60) --docs docs/benchmarks.md

bench-cplex: all
	PATH="$(abspath $(BUILD))/bin:$$PATH" sh tests/bench/cplex.sh $(BUILD)/cplex-study ../shared/data/brooks

PYTHON_TOOLS ?= $(HOME)/.cache/svmip/python
python-tools:
	test -d $(PYTHON_TOOLS)/conda-meta && verb=install || verb=create; \
	micromamba $$verb --yes --quiet --prefix $(PYTHON_TOOLS) --channel conda-forge scikit-learn cleanlab pandas highspy

bench-decisions: all python-tools
	$(PYTHON_TOOLS)/bin/python -B tests/bench/decisions.py $(BUILD)/bin/svmip ../shared/data --docs docs/benchmarks.md

# FasterRisk pins old versions of its dependencies, so it gets a Python of its own.
bench-scorecards: all python-tools
	test -d $(BUILD)/faster-risk || $(PYTHON) -m venv $(BUILD)/faster-risk
	$(BUILD)/faster-risk/bin/pip install --quiet fasterrisk==0.1.10
	PATH="$(abspath $(BUILD))/bin:$$PATH" $(PYTHON_TOOLS)/bin/python -B tests/bench/scorecards.py $(BUILD)/scorecards ../shared \
	  $(BUILD)/faster-risk/bin/python --only '$(value ONLY)' --docs docs/benchmarks.md

bench-rules: all
	@sh tools/install-packages.sh databases
	PATH="$(abspath $(BUILD))/bin:$$PATH" PYTHONPATH=tests/testers "$${SVMIP_PYTHON:-python3}" -B tests/bench/rules.py $(BUILD)/rules --docs docs/benchmarks.md

bench-explain: all python-tools
	$(PYTHON_TOOLS)/bin/python -B tests/bench/explain.py $(BUILD)/bin/svmip --docs docs/benchmarks.md

bench-python: python
	$(with_package) tests/bench/estimators.py $(BUILD)/bin/svmip --docs docs/benchmarks.md

# BINDINGS also needs highspy. It resumes from $(BUILD)/shapes.
bench-shapes: python
	$(with_package) tests/bench/shapes.py $(BUILD)/shapes --only '$(value ONLY)' --docs docs/benchmarks.md

bench-files: configure
	cmake --build $(BUILD) --parallel $(JOBS) --target bench_files
	$(BUILD)/bin/bench_files

bench-hinge: all
	cmake --build $(BUILD) --parallel $(JOBS) --target bench_hinge
	cd $(BUILD) && PATH="$$PWD/bin:$$PATH" sh "$(CURDIR)/examples/pedroso-murata.sh" --quick "$(UCI)" > /dev/null
	$(BUILD)/bin/bench_hinge $(patsubst %,$(BUILD)/pedroso-murata/%.csv,breast heart sonar votes)

fuzz:
	@sh tools/install-packages.sh build fuzz
	cmake -S . -B $(BUILD)-fuzz -DSVMIP_FUZZ=ON -DCMAKE_CXX_COMPILER=clang++ -DCMAKE_BUILD_TYPE=RelWithDebInfo
	cmake --build $(BUILD)-fuzz --parallel $(JOBS) --target $(addprefix fuzz_,$(FUZZ_READERS))
	for reader in $(FUZZ_READERS); do \
	  mkdir -p $(BUILD)-fuzz/corpus/$$reader && \
	  $(BUILD)-fuzz/bin/fuzz_$$reader -max_total_time=$(FUZZ_SECONDS) -artifact_prefix=$(BUILD)-fuzz/ \
	    $(BUILD)-fuzz/corpus/$$reader $$([ $$reader = stored ] && echo tests/fixtures/v* || echo tests/fuzz/seeds/$$reader) || exit 1; \
	done

clean:
	rm -rf $(BUILD) $(BUILD)-fuzz $(BUILD)-address $(BUILD)-thread $(BUILD)-conda $(BUILD)-apart
