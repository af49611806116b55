version: "2"
run:
  build-tags: [e2e]
linters:
  default: standard
  enable: [errorlint, exhaustive, gocognit, gocritic, lll, nolintlint, revive, unconvert, unparam, usetesting, wastedassign]
  settings:
    errcheck:
      # These stand for os.Remove, os.RemoveAll and Close, which the preset below excludes.
      exclude-functions:
        - permhook/internal/system.Remove
        - permhook/internal/system.RemoveAll
        - golang.org/x/sys/windows.CloseHandle
    exhaustive:
      default-signifies-exhaustive: true
    gocognit:
      min-complexity: 15
    lll:
      line-length: 120
  exclusions:
    presets: [std-error-handling]
formatters:
  enable: [gofmt]
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
