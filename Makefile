# Every target does its own set-up. Go, a C compiler and npm must be there already.
PREFIX ?= $(HOME)/.local
DATA ?= ../shared/data
VERSION := $(shell sed -n 's/^Version = "\(.*\)"/\1/p' FyneApp.toml)

# Microsoft publishes ONNX Runtime for every platform in this npm package.
RUNTIME_VERSION := 1.31.1
RUNTIME_SHA256 := d7a3de2b1bba92614abc74af909cc0ba4f4dd5347735418794edeb58cfef2d22
RUNTIME_ARCHIVE := build/onnxruntime-node-$(RUNTIME_VERSION).tgz
OS := $(shell go env GOOS)
ARCH := $(shell go env GOARCH)
RUNTIME_NAME := $(if $(filter darwin,$(OS)),libonnxruntime.1.dylib,libonnxruntime.so.1)
RUNTIME := bin/$(RUNTIME_NAME)

FONTS := build/font-licences.txt

TRAINER := build/trainer/bin
LINTER := build/tools/golangci-lint
WINDOW_PACKAGES := xorg-dev libgl1-mesa-dev libxkbcommon-dev
DEV_LINES := $(wildcard $(DATA)/unipen/dev/lines.jsonl.gz)

.PHONY: run demo fonts cli lab desktop build test e2e lint test-trainer trainer bench install package package-native package-windows test-install
.DELETE_ON_ERROR:

run: desktop
	bin/inkfit-desktop

demo: cli
	bin/inkfit demo

cli: $(RUNTIME) $(FONTS)
	go build -o bin/ ./cmd/inkfit

lab: $(RUNTIME) $(FONTS)
	go build -o bin/ ./cmd/inkfit-lab
	CGO_ENABLED=0 go build -ldflags=-s -o bin/ ./cmd/inkfit-batches

desktop: $(RUNTIME) $(FONTS)
	packaging/need $(WINDOW_PACKAGES)
	go build -o bin/ ./cmd/inkfit-desktop

build: cli lab desktop

# The window's main package has no tests, and is all that needs OpenGL.
test: $(RUNTIME) $(FONTS)
	INKFIT_ONNXRUNTIME="$(CURDIR)/$(RUNTIME)" go test $(TESTFLAGS) $$(go list ./... | grep -v inkfit-desktop)

e2e: desktop
	packaging/need xvfb xauth xdotool libgl1-mesa-dri
	INKFIT_ONNXRUNTIME="$(CURDIR)/$(RUNTIME)" xvfb-run -a -s "-noreset -screen 0 1366x768x24" go test -count=1 -tags e2e $(TESTFLAGS) ./e2e

test-install: cli desktop
	packaging/need xvfb xauth xdotool libgl1-mesa-dri strace
	xvfb-run -a -s -noreset go test -count=1 -tags e2e $(TESTFLAGS) ./packaging

lint: $(LINTER) trainer
	packaging/need $(WINDOW_PACKAGES)
	$(LINTER) run
	$(TRAINER)/ruff check .
	$(TRAINER)/ruff format --check .
	$(TRAINER)/mypy

test-trainer: trainer lab
	$(TRAINER)/pytest -q

bench: trainer lab cli
	bin/inkfit-lab bench $(if $(DEV_LINES),--lines $(DEV_LINES))

install: cli desktop
	packaging/install bin "$(PREFIX)" "$(DESTDIR)"

package: package-native $(if $(filter linux,$(OS)),package-windows)

package-native: desktop
	packaging/package $(VERSION) $(OS) $(ARCH) $(RUNTIME)

package-windows: $(RUNTIME_ARCHIVE) $(FONTS)
	packaging/need gcc-mingw-w64-x86-64-win32 zip
	packaging/package-windows $(VERSION) $(RUNTIME_ARCHIVE)

fonts: $(FONTS)

$(FONTS): packaging/fonts
	mkdir -p build
	packaging/fonts > $@

trainer: $(TRAINER)/python

$(TRAINER)/python:
	micromamba create -y -q -p "$(CURDIR)/build/trainer" --override-channels -c conda-forge \
		python=3.12 pytorch-cpu=2.10 numpy safetensors ruff=0.16 mypy=1.20 pytest

$(LINTER):
	GOBIN="$(CURDIR)/build/tools" go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@v2.15.0

$(RUNTIME_ARCHIVE):
	packaging/fetch onnxruntime-node@$(RUNTIME_VERSION) $(RUNTIME_SHA256)

$(RUNTIME): $(RUNTIME_ARCHIVE)
	mkdir -p bin
	tar -xzOf $< package/bin/napi-v6/$(OS)/$(subst amd64,x64,$(ARCH))/$(RUNTIME_NAME) > $@
