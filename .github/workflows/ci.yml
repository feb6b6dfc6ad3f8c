name: CI

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

defaults:
  run:
    shell: bash

jobs:
  linux:
    name: .ci/run
    runs-on: ubuntu-latest
    timeout-minutes: 60
    # Ubuntu's own Chromium is a snap, which can start no native host.
    container:
      image: golang:1.26-trixie
      options: --init --shm-size=2g
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0 # the upgrade tests build the last release
          persist-credentials: false
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - run: .ci/run

  chrome:
    name: Chrome on ${{ matrix.system }}
    runs-on: ${{ matrix.system }}
    timeout-minutes: 60
    strategy:
      fail-fast: false
      matrix:
        include:
          # Windows has one registration for all profiles, so the relay's cases cannot run side by side there.
          - system: windows-latest
            chrome: C:\Program Files\Google\Chrome\Application\chrome.exe
            cases: TestCases/attach
          - system: macos-latest
            chrome: /Applications/Google Chrome.app/Contents/MacOS/Google Chrome
            cases: TestCases/(attach|relay)
    env:
      CHROMIUM: ${{ matrix.chrome }}
      CASES: ${{ matrix.cases }}
    steps:
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-go@v6
        with:
          go-version-file: go.mod
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - run: go build -o bin/ ./cmd/schai-host
      - name: Install, check and uninstall
        run: |
          bin/schai-host install --user-data-dir "$RUNNER_TEMP/profile"
          bin/schai-host doctor --user-data-dir "$RUNNER_TEMP/profile"
          bin/schai-host uninstall
      # Each of the rest runs whatever became of the others, so that one run tells as much as it can.
      - name: The packages' tests
        if: ${{ !cancelled() }}
        run: go list ./... | grep -v /e2e | xargs go test -timeout 20m
      - name: The cases
        if: ${{ !cancelled() }}
        run: go test -parallel 3 -timeout 30m -run "$CASES" ./e2e
      - name: The self-test, in the browser that the host finds
        if: ${{ !cancelled() }}
        run: bin/schai-host doctor --self-test

  electron:
    name: Electron on ${{ matrix.system }}
    runs-on: ${{ matrix.system }}
    timeout-minutes: 40
    strategy:
      fail-fast: false
      matrix:
        system: [ubuntu-latest, windows-latest, macos-latest]
    steps:
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-go@v6
        with:
          go-version-file: go.mod
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - run: go build -o bin/ ./cmd/schai-host
      - run: npm ci
        working-directory: panel/electron
      - name: Let Electron's sandbox make its namespaces
        if: runner.os == 'Linux'
        run: sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0
      - name: The self-test
        working-directory: panel/electron
        env:
          WITH_DISPLAY: ${{ runner.os == 'Linux' && 'xvfb-run' || 'env' }}
        run: '"$WITH_DISPLAY" node self-test/command.js "../../bin/schai-host$(go env GOEXE)"'
