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
      - name: Check the metadata now, since PyPI sees it only after npm has published
        run: pipx run twine==7.0.0 check --strict wheels/*
      - uses: actions/upload-artifact@v7
        with:
          name: wheels-${{ matrix.runner }}
          path: wheels/*
          if-no-files-found: error

  # Only this job may ask for an identity, so it has no checkout and runs none of the project's code.
  # Every step is safe to repeat. test/slow/node/release.test.js runs them against mocks.
  publish:
    if: github.event_name == 'push'
    needs: [test-all, test, wheels]
    runs-on: ubuntu-24.04
    timeout-minutes: 120
    environment: release
    permissions:
      id-token: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          name: tarball
      - uses: actions/download-artifact@v8
        with:
          pattern: wheels-*
          merge-multiple: true
          path: dist
      - uses: actions/setup-node@v6
        with:
          node-version: ^24.15.0
          package-manager-cache: false
      - run: npm install --global --ignore-scripts npm@12.2.3

      - name: Define what the next steps share
        run: |
          cat > shared.sh <<'END'
          version=${GITHUB_REF_NAME#v}
          pypi=$(python3 -c 'from pip._internal.models.index import PyPI; print(PyPI.url.rstrip("/"))')
          fail() { echo "::error::$1"; exit 1; }
          get() { curl --silent --show-error --max-time 60 --retry 3 "$@"; }

          # Prints this version's files as sha256sum would.
          files_on_pypi() {
            local status
            status=$(get --header 'Accept: application/vnd.pypi.simple.v1+json' \
              --output index.json --write-out '%{http_code}' "$pypi/simple/brwhash/") || return
            if [ "$status" = 404 ]; then return 0; fi
            [ "$status" = 200 ] && jq --raw-output --arg name "brwhash-$version" '.files[]
              | select(.filename | startswith($name + "-") or . == $name + ".tar.gz")
              | "\(.hashes.sha256)  \(.filename)"' index.json | sort
          }
          END

      - name: Check that PyPI is ready
        run: |
          source shared.sh
          [ -f "dist/brwhash-$version.tar.gz" ] || fail "The Python package is not version $version."
          (cd dist && sha256sum -- *) | sort > built.txt
          files_on_pypi > served.txt || fail "PyPI did not list its files."
          if comm -13 built.txt served.txt | grep .; then
            fail "PyPI has these files of $version, which differ from this build."
          fi

          # Ask for an upload token as the upload will, and discard it.
          audience=$(get --fail "$pypi/_/oidc/audience" | jq --raw-output .audience)
          get --fail --header "Authorization: Bearer $ACTIONS_ID_TOKEN_REQUEST_TOKEN" \
            "$ACTIONS_ID_TOKEN_REQUEST_URL&audience=$audience" | jq '{token: .value}' |
            get --retry 0 --json @- "$pypi/_/oidc/mint-token" |
            jq --exit-status 'if .token then true else .errors, false end' ||
            fail "PyPI does not trust this workflow."

      # npm goes first, because its scan can hold or block a version that it has accepted.
      - name: Publish to npm, and wait until it serves the tarball
        run: |
          source shared.sh
          tarball=./brwhash-$version.tgz
          built=sha512-$(openssl dgst -sha512 -binary "$tarball" | base64 --wrap 0)
          on_npm() { npm view --prefer-online "brwhash@$version" dist.integrity 2> view.log; }

          if ! served=$(on_npm); then
            grep --quiet 'code E404' view.log || { cat view.log; fail "npm did not list its versions."; }
            # An earlier attempt's upload is hidden, and counts as staged, until its scan ends.
            npm publish "$tarball" --provenance --access public --ignore-scripts 2>&1 | tee publish.log ||
              grep --quiet --extended-regexp 'previously (staged|published) version' publish.log ||
              fail "npm refused $version. Its trusted publisher must exist, and allow npm publish."
          fi
          for _ in {1..120}; do
            [ -z "$served" ] || break
            served=$(on_npm) || sleep 30
          done
          [ -n "$served" ] || fail "npm holds $version, but has not served it within an hour."
          [ "$served" = "$built" ] || fail "npm has a tarball of $version that differs from this build."

      # This skips a file by its name alone. The steps before and after it compare the bytes.
      - name: Publish to PyPI
        uses: pypa/gh-action-pypi-publish@release/v1
        with:
          attestations: true
          skip-existing: true

      - name: Check that PyPI serves exactly the files that were built
        run: |
          source shared.sh
          for _ in {1..30}; do
            if files_on_pypi > served.txt && cmp --silent built.txt served.txt; then exit 0; fi
            sleep 30
          done
          diff built.txt served.txt || true
          fail "npm has $version, but PyPI's files differ from this build."

      - name: Say how to finish
        if: failure() || cancelled()
        run: |
          echo "::error::The release is unfinished, and npm may have it while PyPI does not." \
            "Mend the cause, then re-run only the failed jobs. See docs/internals/releasing.md."
