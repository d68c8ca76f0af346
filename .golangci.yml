version: "2"
linters:
  default: standard
  enable:
    - errorlint
    - gocritic
    - misspell
    - revive
    - testifylint
    - unconvert
    - unparam
  settings:
    misspell:
      locale: UK
      mode: restricted
      ignore-rules: [color, optimizer, optimizers, optimize, minimize, center]
    staticcheck:
      # Errors are whole sentences, because students read them.
      checks: [all, -ST1005]
    revive:
      enable-default-rules: true
      rules:
        - name: error-strings
          disabled: true
    testifylint:
      # Many tests demand equal bits.
      disable: [float-compare]
formatters:
  enable: [gofmt]
