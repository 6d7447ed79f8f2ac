# The whole matrix of hosts and cases. It runs each week, and before a release.
name: test-all

on:
  schedule:
    - cron: "17 3 * * 1"
  workflow_dispatch:
  workflow_call:

permissions:
  contents: read

jobs:
  test-all:
    runs-on: ubuntu-24.04
    # The scripts unpack the older browsers, WebKit, QEMU and Wine only on Debian.
    container:
      image: node:${{ matrix.node }}-bookworm
      options: --init --shm-size 2g
    timeout-minutes: 120
    strategy:
      fail-fast: false
      matrix:
        node: [20, 24]
    steps:
      - uses: actions/checkout@v6
      # Some tests run git, and the container's user does not own the checkout.
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - run: apt-get update && apt-get install --yes jq valgrind
      - run: npm run test:all
