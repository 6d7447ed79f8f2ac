name: Set up
description: Installs Node, and restores the tools that the project's scripts keep in .tools.

inputs:
  node:
    description: Node's version
    required: true

runs:
  using: composite
  steps:
    - uses: actions/setup-node@v6
      with:
        node-version: ${{ inputs.node }}
        cache: npm
    - uses: actions/cache@v5
      with:
        # One key for both workflows: a tag's run can restore what main has saved, but not another tag's.
        key: tools-${{ runner.os }}-${{ runner.arch }}-${{ hashFiles('scripts/tools/**', 'locks/**') }}
        # Without these, the package is built and tested anew.
        path: |
          .tools/*
          !.tools/addons
          !.tools/checks
          !.tools/objects
          !.tools/stamps
          !.tools/zig-cache
