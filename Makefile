# Needs only Go: each target installs what else it uses where apt can, and otherwise says what to install.

VERSION ?= $(shell scripts/version.sh)
TESTFLAGS ?=
BENCH ?= .
FUZZTIME ?= 1m
GOLANGCI_VERSION := v2.15.0
GOLANGCI := bin/golangci-lint-$(GOLANGCI_VERSION)/golangci-lint
ACTIONLINT_VERSION := v1.7.12
ACTIONLINT := bin/actionlint-$(ACTIONLINT_VERSION)/actionlint

RELEASE_FLAGS = -trimpath -ldflags="-s -w -X main.version=$(VERSION)"

.PHONY: help build generate install demo test test-all test-widgets test-apps test-model test-clients test-walk lint bench bench-peers fuzz dist check-dist store-pictures wine clean

help: ## list these targets
	@awk -F ':.*## ' '/^[a-z-]+:.*## / { printf "make %-14s %s\n", $$1, $$2 }' Makefile

build: ## build bin/schai-host
	CGO_ENABLED=0 go build $(RELEASE_FLAGS) -o bin/ ./cmd/schai-host

GENERATED = internal/page/bundle.js panel/electron/protocol.schema.json panel/electron/protocol.d.ts
generate: node_modules/.package-lock.json panel/electron/node_modules/.package-lock.json ## remake the page scripts' bundle, and the protocol's schema and types
	go generate ./...
	cd panel/electron && npm run --silent types

node_modules/.package-lock.json: package-lock.json
panel/electron/node_modules/.package-lock.json: panel/electron/package-lock.json
node_modules/.package-lock.json panel/electron/node_modules/.package-lock.json:
	@scripts/need.sh node
	cd $(@D:node_modules=.) && npm ci --ignore-scripts --no-audit --no-fund

install: ## put schai-host in Go's bin folder
	CGO_ENABLED=0 go install $(RELEASE_FLAGS) ./cmd/schai-host
	@echo "Installed $$(go list -f '{{.Target}}' ./cmd/schai-host). To join your browser, run: schai-host install"

demo: build ## watch it use a small shop; needs no network and no model
	@scripts/need.sh browser
	bin/schai-host demo

# Browsers often wait, so four run side by side. RACE=1 puts the unit, guard and fault tests under the race detector.
# Vetting is left to `make lint`.
GOTEST = go test -vet=off -parallel 4 -timeout 60m $(TESTFLAGS)
# A plain `make test` leaves these to RACE=1, which CI sets, and to test-all. TestPanel goes over the relay all the same.
SLOW = ./^(relay|electron)|TestElectronPackage|TestPanel(Faults|Settings|InDailyUse)|TestWidgets|TestApp$$|TestRandomWalk
test: ## run the tests, against a real Chromium; RACE=1 adds the slow ones
	@scripts/need.sh chromium node $(if $(RACE),gcc) $(if $(filter Linux,$(shell uname)),Xvfb) $(if $(RIG_ALL),xdotool)
ifdef RACE
	$(GOTEST) -race $$(go list ./... | grep -v -e /e2e -e /cmd/)
	$(GOTEST) -race -run 'Guard|Fault' ./e2e
	$(GOTEST) -skip 'Guard|Fault' ./e2e ./cmd/...
else
	$(GOTEST) $(if $(RIG_ALL),,-skip '$(SLOW)') ./e2e ./...
endif

test-all: export RIG_ALL = 1
test-all: test ## the same, with every case on every route and the largest pages

test-widgets: ## do ordinary jobs in real widget libraries from npm
	@scripts/need.sh chromium node
	RIG_WIDGETS=1 $(GOTEST) -run 'TestWidgets|TestApp' ./e2e

test-apps: build ## play errands in WordPress, MediaWiki, Roundcube, Gitea and Node-RED; needs root on Debian 12
	@scripts/need.sh chromium node python3
	testdata/apps/real-apps bin/schai-host

test-model: ## run the agent against real Ollama and llama.cpp, with a small model; needs micromamba
	@scripts/need.sh chromium curl micromamba
	scripts/test-model.sh

test-clients: ## have real Codex and Gemini CLI try to pay unasked, with a scripted model; Linux only
	@test "$$(uname)" = Linux || { echo "This target needs Linux." >&2; exit 1; }
	@scripts/need.sh chromium node Xvfb
	$(GOTEST) -tags clients -count=1 -v -run TestRealClients ./e2e

test-walk: ## make 5,000 random calls on a restless page, on attach and on the relay; RIG_SEED=n picks others
	@scripts/need.sh chromium
	RIG_WALK=5000 $(GOTEST) -v -run TestRandomWalk ./e2e

lint: $(GOLANGCI) $(ACTIONLINT) ## lint the Go for all three systems, the JavaScript, the shell scripts and the workflow
	@scripts/need.sh node shellcheck
	$(GOLANGCI) run
	for system in linux darwin windows; do GOOS=$$system go vet ./... || exit; done
	shellcheck .ci/run scripts/*.sh
	$(ACTIONLINT) .github/workflows/*.yml
	@committed=$$(cksum $(GENERATED)) && $(MAKE) -s generate && test "$$committed" = "$$(cksum $(GENERATED))" || \
		{ echo "One of $(GENERATED) was out of date: commit what has now been made" >&2; exit 1; }
	npm run lint
	npm run typecheck

$(GOLANGCI):
	GOBIN="$(CURDIR)/$(@D)" go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$(GOLANGCI_VERSION)

$(ACTIONLINT):
	GOBIN="$(CURDIR)/$(@D)" go install github.com/rhysd/actionlint/cmd/actionlint@$(ACTIONLINT_VERSION)

bench: ## run the benchmarks; BENCH=regexp picks some
	@scripts/need.sh chromium
	go test -p 1 -timeout 60m -run '^$$' -bench '$(BENCH)' -benchmem ./...

bench-peers: build ## time the host beside three other tools from npm; needs root on Linux; FLAGS=--help lists the options
	@scripts/need.sh chromium node python3
	testdata/peers/side-by-side bin/schai-host $(FLAGS)

fuzz: ## run each fuzz target for FUZZTIME
	scripts/fuzz.sh $(FUZZTIME)

dist: ## build the archives, the extension's zip, the npm tarball and checksums in dist/
	@scripts/need.sh node zip
	scripts/dist.sh $(VERSION)

check-dist: ## try this system's archive from dist/, and go install from a module zip
	@scripts/need.sh browser
	scripts/check-dist.sh

store-pictures: ## take the pictures for a store's listing and the README from the real panel
	@scripts/need.sh chromium
	$(GOTEST) -tags pictures -count=1 -run 'TestStorePictures|TestManualPicture' ./e2e

wine: ## run the Windows binary under Wine
	@scripts/need.sh wine mingw
	scripts/wine.sh

clean: ## remove bin/ and dist/
	rm -rf bin dist
