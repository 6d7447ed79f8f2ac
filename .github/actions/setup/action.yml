name: Set up
description: Installs Node, and restores the tools that the project's scripts keep in .tools.

inputs:
  node:
    description: Node's version
    required: true
  tools:
    description: A name for the set of tools that the job installs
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
        key: tools-${{ inputs.tools }}-${{ runner.os }}-${{ runner.arch }}-${{ hashFiles('scripts/tools/**') }}
        # Nothing that was built from the project, and no record of tests that passed.
        path: |
          .tools/*
          !.tools/addons
          !.tools/checks
          !.tools/objects
          !.tools/passed
          !.tools/stamps
          !.tools/zig-cache
