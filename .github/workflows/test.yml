name: test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    strategy:
      fail-fast: false
      matrix:
        node: [20, 24]
    steps:
      - uses: actions/checkout@v6
      - uses: ./.github/actions/setup
        with:
          node: ${{ matrix.node }}
      - run: sudo apt-get update && sudo apt-get install --yes qemu-user valgrind
      - run: bash .ci/run
