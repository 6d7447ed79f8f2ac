# Builds the tarball once, and runs each addon in it on its own system. See docs/internals/prebuilds.md.
name: release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 20
          cache: npm
      - name: The tag names the package's version
        if: github.ref_type == 'tag'
        run: test "$GITHUB_REF_NAME" = "v$(node -p "require('./package.json').version")"
      - run: npm run build:prebuilds
      - run: npm pack
      - uses: actions/upload-artifact@v4
        with:
          name: tarball
          path: brwhash-*.tgz
          if-no-files-found: error

  test:
    needs: build
    name: ${{ matrix.system.target }} ${{ matrix.system.image }} on Node ${{ matrix.node }}
    runs-on: ${{ matrix.system.runner }}
    timeout-minutes: 15
    strategy:
      fail-fast: false
      matrix:
        node: [20, 24]
        system:
          - { target: linux-x64, runner: ubuntu-24.04 }
          - { target: linux-arm64, runner: ubuntu-24.04-arm }
          - { target: linux-x64-musl, runner: ubuntu-24.04, image: alpine }
          - { target: linux-arm64-musl, runner: ubuntu-24.04-arm, image: alpine }
          - { target: darwin-x64, runner: macos-15-intel }
          - { target: darwin-arm64, runner: macos-15 }
          - { target: win32-x64, runner: windows-2025 }
        # Debian 10 has glibc 2.28, and no image with a later Node.
        include:
          - node: 20
            system: { target: linux-x64, runner: ubuntu-24.04, image: buster-slim, glibc: "2.28" }
          - node: 20
            system:
              { target: linux-arm64, runner: ubuntu-24.04-arm, image: buster-slim, glibc: "2.28" }
    env:
      CHECK: >-
        mkdir user && cd user && echo {} > package.json &&
        npm install --ignore-scripts --offline ../brwhash-*.tgz &&
        node ../test/package/prebuilds/run-vectors.js . ${{ matrix.system.target }} ${{ matrix.system.glibc }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          name: tarball
      - if: ${{ !matrix.system.image }}
        uses: actions/setup-node@v4
        with:
          node-version: ${{ matrix.node }}
      - name: Install the tarball and run the test vectors
        if: ${{ !matrix.system.image }}
        run: bash -c "$CHECK"
      # Not as the job's container, since the actions above cannot run in Alpine on arm64.
      - name: Install the tarball and run the test vectors, in a container with no network
        if: ${{ matrix.system.image }}
        env:
          IMAGE: node:${{ matrix.node }}-${{ matrix.system.image }}
        run: docker run --rm --network none --volume "$PWD:/project" --workdir /project "$IMAGE" sh -c "$CHECK"
