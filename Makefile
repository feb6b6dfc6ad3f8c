# Needs only Go: each target installs what else it uses where apt can, and otherwise says what to install.

VERSION ?= $(shell scripts/version.sh)
# For the race detector: make test TESTFLAGS=-race
TESTFLAGS ?=
BENCH ?= .
FUZZTIME ?= 1m
GOLANGCI_VERSION := v2.15.0
GOLANGCI := bin/golangci-lint-$(GOLANGCI_VERSION)/golangci-lint

RELEASE_FLAGS = -trimpath -ldflags="-s -w -X main.version=$(VERSION)"

.PHONY: help build install demo test lint bench fuzz dist check-dist wine clean

help: ## list these targets
	@awk -F ':.*## ' '/^[a-z-]+:.*## / { printf "make %-11s %s\n", $$1, $$2 }' Makefile

build: ## build bin/schai-host
	CGO_ENABLED=0 go build $(RELEASE_FLAGS) -o bin/ ./cmd/schai-host

install: ## put schai-host in Go's bin folder
	CGO_ENABLED=0 go install $(RELEASE_FLAGS) ./cmd/schai-host
	@echo "Installed $$(go list -f '{{.Target}}' ./cmd/schai-host). To join your browser, run: schai-host install"

demo: build ## watch it use a small shop; needs no network and no model
	@scripts/need.sh browser
	bin/schai-host demo

# One package at a time, so that their browsers do not starve each other.
test: ## run every test, against a real Chromium
	@scripts/need.sh chromium node
	go test -p 1 -timeout 60m $(TESTFLAGS) ./...

lint: $(GOLANGCI) ## lint the Go for all three systems, the JavaScript and the shell scripts
	@scripts/need.sh node shellcheck
	$(GOLANGCI) run
	for system in linux darwin windows; do GOOS=$$system go vet ./... || exit; done
	shellcheck .ci/run scripts/*.sh
	npm ci --ignore-scripts --no-audit --no-fund
	npm run lint
	npm run typecheck

$(GOLANGCI):
	GOBIN="$(CURDIR)/$(@D)" go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$(GOLANGCI_VERSION)

bench: ## run the benchmarks; BENCH=regexp picks some
	@scripts/need.sh chromium
	go test -p 1 -timeout 60m -run '^$$' -bench '$(BENCH)' -benchmem ./...

fuzz: ## run each fuzz target for FUZZTIME
	scripts/fuzz.sh $(FUZZTIME)

dist: ## build the archives, the extension's zip, the npm tarball and checksums in dist/
	@scripts/need.sh node zip
	scripts/dist.sh $(VERSION)

check-dist: ## try this system's archive from dist/, and go install from a module zip
	@scripts/need.sh browser
	scripts/check-dist.sh

wine: ## run the Windows binary under Wine
	@scripts/need.sh wine mingw
	scripts/wine.sh

clean: ## remove bin/ and dist/
	rm -rf bin dist
