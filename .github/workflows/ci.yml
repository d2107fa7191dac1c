name: CI

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

env:
  PYTHONUTF8: "1"

jobs:
  # Builds from the sources with each system's own compiler and libraries.
  native:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, macos-26, windows-2025]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - if: runner.os == 'Linux'
        run: |
          sudo apt-get update
          sudo apt-get install -y ninja-build libboost-dev nlohmann-json3-dev libcli11-dev \
            libtomlplusplus-dev libfmt-dev libutf8proc-dev doctest-dev
      - if: runner.os == 'macOS'
        run: brew install ninja boost nlohmann-json cli11 tomlplusplus fmt utf8proc doctest
      - if: runner.os == 'Windows'
        id: msys2
        uses: msys2/setup-msys2@v2
        with:
          msystem: CLANG64
          pacboy: >-
            clang:p cmake:p ninja:p boost:p nlohmann-json:p cli11:p tomlplusplus:p fmt:p
            libutf8proc:p doctest:p
      - if: runner.os == 'Windows'
        env:
          MSYS2: ${{ steps.msys2.outputs.msys2-location }}
        run: |
          printf '%s\\clang64\\bin\n' "$MSYS2" >>"$GITHUB_PATH"
          printf 'CC=clang\nCXX=clang++\n' >>"$GITHUB_ENV"
      - name: Build
        run: |
          cmake -B build -G Ninja
          cmake --build build --target tvmscript test_programs
      - name: Run the unit tests and the fixtures
        run: for folder in tests/unit/*/; do "build/tests/test_$(basename "$folder")"; done
      - name: Test the command line and the protocol
        run: |
          pip install 'pytest==8.*' 'ruff==0.17.*'
          pytest --quiet tests/cli tests/protocol

  packages:
    runs-on: ubuntu-24.04
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v5
      - uses: mamba-org/setup-micromamba@v2
      - run: ./dev release
      - uses: actions/upload-artifact@v4
        with:
          name: packages
          path: dist/

  # Installs each wheel on the system that it is for, and tests its binary there.
  installed:
    needs: packages
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, ubuntu-24.04-arm, macos-15, macos-15-intel, windows-2025]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - uses: actions/download-artifact@v5
        with:
          name: packages
          path: dist
      - run: |
          pip install --no-index --find-links dist tvmscript
          pip install 'pytest==8.*' 'ruff==0.17.*'
          tvmscript check examples/
          TVMSCRIPT_BINARY=$(python -c 'import shutil; print(shutil.which("tvmscript"))')
          export TVMSCRIPT_BINARY
          pytest --quiet tests/cli tests/protocol

  attach:
    if: github.ref_type == 'tag'
    needs: [native, installed]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    env:
      GH_TOKEN: ${{ github.token }}
      GH_REPO: ${{ github.repository }}
    steps:
      - uses: actions/download-artifact@v5
        with:
          name: packages
          path: dist
      - run: |
          test -f "dist/tvmscript-${GITHUB_REF_NAME#v}-linux-x64.tar.gz" ||
            { echo "The tag is not the version in CMakeLists.txt." >&2; exit 1; }
          gh release view "$GITHUB_REF_NAME" >/dev/null ||
            gh release create "$GITHUB_REF_NAME" --verify-tag --notes ""
          gh release upload "$GITHUB_REF_NAME" --clobber dist/*
