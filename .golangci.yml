version: "2"
run:
  build-tags: [e2e]
linters:
  default: standard
  enable: [errorlint, exhaustive, gocritic, nolintlint, revive, unconvert, unparam, usetesting, wastedassign]
  settings:
    exhaustive:
      default-signifies-exhaustive: true
  exclusions:
    presets: [std-error-handling]
formatters:
  enable: [gofmt]
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
