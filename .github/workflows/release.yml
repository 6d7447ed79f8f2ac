# Builds the tarball and the wheels, and tests each on its own system. For a tag, it then publishes them.
# See docs/internals/releasing.md.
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
  test-all:
    uses: ./.github/workflows/test-all.yml

  build:
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v6
      - uses: ./.github/actions/setup
        with:
          node: 24
      - name: The tag names the package's version
        if: github.ref_type == 'tag'
        run: test "$GITHUB_REF_NAME" = "v$(node -p "require('./package.json').version")"
      - name: Name the repository, against which npm checks the provenance
        run: npm pkg set repository.type=git "repository.url=git+$GITHUB_SERVER_URL/$GITHUB_REPOSITORY.git"
      - run: npm run build:prebuilds
      - run: npm pack
      - uses: actions/upload-artifact@v7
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
      - uses: actions/checkout@v6
      - uses: actions/download-artifact@v8
        with:
          name: tarball
      - if: ${{ !matrix.system.image }}
        uses: actions/setup-node@v6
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

  wheels:
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 45
    strategy:
      fail-fast: false
      matrix:
        runner: [ubuntu-24.04, ubuntu-24.04-arm, macos-15-intel, macos-15]
    steps:
      - uses: actions/checkout@v6
      - name: Build and test the wheels, as ports/python/pyproject.toml says
        run: pipx run cibuildwheel==4.4.0 --output-dir wheels ports/python
      - name: Build the source distribution
        if: matrix.runner == 'ubuntu-24.04'
        run: pipx run build==1.6.1 --sdist --outdir wheels ports/python
      - uses: actions/upload-artifact@v7
        with:
          name: wheels-${{ matrix.runner }}
          path: wheels/*
          if-no-files-found: error

  # Only these two may ask for an identity, and they run none of the project's code.
  npm:
    if: github.event_name == 'push'
    needs: [test-all, test, wheels]
    runs-on: ubuntu-24.04
    environment: npm
    permissions:
      id-token: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          name: tarball
      # Its npm can use a trusted publisher.
      - uses: actions/setup-node@v6
        with:
          node-version: 24
      - name: Publish the tarball that was tested
        env:
          NPM_TOKEN: ${{ secrets.NPM_TOKEN }}
        run: |
          if [ -n "$NPM_TOKEN" ]; then
            npm config set "$(npm config get registry | cut -d: -f2-):_authToken" "$NPM_TOKEN"
          fi
          npm publish ./brwhash-*.tgz --provenance --access public

  pypi:
    if: github.event_name == 'push'
    needs: [test-all, test, wheels]
    runs-on: ubuntu-24.04
    environment: pypi
    permissions:
      id-token: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          pattern: wheels-*
          merge-multiple: true
          path: dist
      - uses: pypa/gh-action-pypi-publish@release/v1
        with:
          attestations: true
