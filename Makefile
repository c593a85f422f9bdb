# Short names for CMake's presets. `make help` lists them.

SHEEN := build/bin/sheen
NPM_INSTALL := npm ci --ignore-scripts --no-audit --no-fund
BUILD_PACKAGES := g++ cmake ninja-build libfmt-dev spirv-headers nlohmann-json3-dev libxxhash-dev libstb-dev libuv1-dev directx-headers-dev
TEST_PACKAGES := libgtest-dev libvulkan-dev mesa-vulkan-drivers llvm-14-dev spirv-tools

.PHONY: all demo test test-editors vscode refresh bench install package dependencies clean help configure-release configure-tests

all: configure-release ## Build build/bin/sheen and the libraries in build/lib
	cmake --build --preset release

demo: configure-release ## Compile the example shaders to DXIL and SPIR-V
	cmake --build --preset release --target sheen
	$(SHEEN) -T ps_6_0 examples/tonemap.hlsl -Fo build/tonemap.dxil --explain-flags -ftime-report
	$(SHEEN) batch examples/shaders.cfg -o build/examples/dxil --force
	$(SHEEN) batch examples/shaders.cfg -o build/examples/spirv --force -spirv -fspv-target-env=vulkan1.2
	@echo "The compiled shaders, and an index.json that lists them, are under build/examples."

test: configure-tests ## Build and run every test
	cmake --build --preset release
	ctest --test-dir build --output-on-failure --parallel $$(nproc)

test-editors: all ## Test the language server; needs Node.js
	cd tests/lsp && $(NPM_INSTALL) && npm test

vscode: ## Package the VS Code extension as editors/vscode/sheen.vsix; needs Node.js
	cd editors/vscode && $(NPM_INSTALL) && npm run package

refresh: configure-tests ## Rewrite the file tests' expected output
	cmake --build --preset release --target sheen_file_tests
	build/bin/sheen_file_tests --refresh

bench: all ## Time the benchmark shaders, beside DXC if dxc is on PATH
	@scripts/need-packages python3
	python3 bench/run.py
	python3 bench/store.py
	python3 bench/editor.py

install: all ## Install under PREFIX, /usr/local by default
	cmake --install build $(if $(PREFIX),--prefix "$(PREFIX)")

package: all ## Make a .deb and a .tar.gz in build
	cd build && cpack

dependencies: ## Install the Debian packages that the build and the tests need
	@scripts/need-packages $(BUILD_PACKAGES) $(TEST_PACKAGES)

clean: ## Remove everything that was built
	rm -rf build

help:
	@sed -n 's/^\([a-z-]*\):.*## /\1\t/p' Makefile | expand -t 14

# A build that has the tests keeps them.
configure-release:
	@scripts/need-packages $(BUILD_PACKAGES)
	@test -f build/build.ninja || cmake --preset release -DSHEEN_TESTS=OFF

configure-tests: dependencies
	cmake --preset release -DSHEEN_TESTS=ON
