version: "2"
run:
  build-tags: [e2e]
linters:
  default: standard
  enable: [errorlint, unconvert]
  settings:
    errcheck:
      # Closing what was only read, or rolling back after a commit, has nothing to report.
      exclude-functions:
        - (*database/sql.Tx).Rollback
        - (*github.com/yalue/onnxruntime_go.SessionOptions).Destroy
  exclusions:
    presets: [std-error-handling]
formatters:
  enable: [gofmt]
