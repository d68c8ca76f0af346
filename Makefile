PORT ?= 8080
LINTER := .tools/golangci-lint
LINTER_VERSION := v2.15.0
export CGO_ENABLED := 0
# The same flags everywhere, so that builds, tests and the linter share one cache.
export GOFLAGS += -trimpath

.PHONY: run site build dist desktop test tools lint test-go test-browser bench system

# Builds and serves the site. Needs only Go.
run:
	go run ./tools/site -serve localhost:$(PORT)

site:
	go run ./tools/site

build: site
	go build -ldflags='-s -w' -o bin/ ./game/cmd/downhill

# The site, to unpack on any static host, and the program for each system (or only SYSTEMS, such as linux/arm64).
dist:
	mkdir -p bin
	go run ./tools/site -zip bin/downhill.zip
	go run ./tools/dist $(SYSTEMS)

desktop:
	go run ./game/cmd/downhill

test:
	$(MAKE) -j3 tools build
	$(MAKE) -j2 --output-sync=target test-browser lint test-go

tools: system node_modules/.package-lock.json $(LINTER)

system:
	tools/install-system.sh

node_modules/.package-lock.json: package-lock.json | system
	npm ci --no-audit --no-fund --ignore-scripts

$(LINTER):
	GOBIN=$(CURDIR)/.tools go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$(LINTER_VERSION)

lint:
	$(LINTER) run
	GOOS=js GOARCH=wasm $(LINTER) run
	npx oxlint --deny-warnings
	npx tsc

test-go:
	go test ./...
	GOOS=js GOARCH=wasm go test -exec "node $(CURDIR)/tests/go-wasm-exec.mjs" ./wasm/simd

test-browser:
	node --test --test-concurrency=1 tests/*.test.js

bench: site system node_modules/.package-lock.json
	npm ci --prefix tests/bench --no-audit --no-fund
	node tests/bench/run.js $(ONLY)
