version: "2"

run:
  timeout: 20m
  build-tags: [realmodel, clients, pictures]

linters:
  default: standard
  enable:
    - asasalint
    - bidichk
    - bodyclose
    - copyloopvar
    - durationcheck
    - errname
    - errorlint
    - exptostd
    - fatcontext
    - forbidigo
    - gocheckcompilerdirectives
    - gochecknoinits
    - gocognit
    - gocritic
    - intrange
    - lll
    - makezero
    - mirror
    - modernize
    - nilnesserr
    - nolintlint
    - predeclared
    - reassign
    - revive
    - unconvert
    - unparam
    - usestdlibvars
    - usetesting
    - wastedassign
    - whitespace
  settings:
    errcheck:
      exclude-functions:
        # Nothing useful is left to do when a terminal cannot be written to.
        - fmt.Fprint
        - fmt.Fprintf
        - fmt.Fprintln
    forbidigo:
      analyze-types: true
      forbid:
        - pattern: ^(fmt\.Print(f|ln)?|print(ln)?)$
          msg: stdout carries frames; write to the stream that you were given
        - pattern: ^(os\.Exit|log\.Fatal(f|ln)?)$
          msg: only cmd exits; return an error
        - pattern: ^tab\.Visit\.(Input|Press|LetGo|Open|Back)$
          msg: input and navigation pass commit, as an effect in actions/effect_*.go
    gocognit:
      min-complexity: 30
    lll:
      line-length: 120
      tab-width: 4
    nolintlint:
      require-explanation: true
      require-specific: true
    revive:
      enable-default-rules: true
      rules:
        - name: file-length-limit
          arguments: [{ max: 400, skipComments: true, skipBlankLines: true }]
  exclusions:
    rules:
      - linters: [errcheck]
        source: ^\s*defer .*\.(Close|CloseNow|Remove|RemoveAll)\(
      - linters: [forbidigo]
        path: ^cmd/schai-host/main\.go$|_test\.go$
      - linters: [forbidigo]
        text: pass commit
        path: ^actions/effect_[a-z]+\.go$|^internal/tab/

formatters:
  enable: [gofmt, goimports]
  settings:
    goimports:
      local-prefixes: [schai.ru/schai-host]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
