# Builds the zip, the .deb and the wheels, and tries each on its own system. For a tag such as v1.2.3,
# it then drafts a release that holds them.
name: Release

on:
  push:
    tags: ['v*']
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  linux:
    runs-on: ubuntu-latest
    container: debian:12
    steps:
      - uses: actions/checkout@v4
      - run: scripts/test unit
      - name: Make the .deb
        run: |
          cmake -S . -B build/release -G Ninja -DSHESH_MPI=OFF
          cmake --build build/release
          cpack --config build/release/CPackConfig.cmake -B build/deb
          mkdir dist && cp build/deb/*.deb dist
      - name: Make the wheel
        run: |
          apt-get install -qq python3-venv
          python3 -m venv build/env && export PATH="$PWD/build/env/bin:$PATH"
          pip install auditwheel patchelf
          for name in libjansson4 libexpat1 libuchardet0 librandom123-dev; do
            install -Dm644 "/usr/share/doc/$name/copyright" "bindings/python/shesh/licences/$name.txt"
          done
          pip wheel --no-deps -w build/wheel .
          auditwheel repair -w dist build/wheel/*.whl
      - name: Try them
        run: |
          apt-get install -qq ./dist/*.deb
          build/env/bin/pip install dist/*.whl
          build/env/bin/python tests/packages/try_release.py /usr/bin
      - uses: actions/upload-artifact@v4
        with: {name: linux, path: dist}

  build-windows:
    runs-on: ubuntu-latest
    container: debian:12
    steps:
      - uses: actions/checkout@v4
      - run: apt-get update -qq && apt-get install -qq ca-certificates python3-venv
      - uses: mamba-org/setup-micromamba@v2
      - run: scripts/build-windows
      - name: Make the wheel, around the zip's DLL
        run: |
          python3 -m venv build/env && export PATH="$PWD/build/env/bin:$PATH"
          pip install wheel
          cp -r build-windows/shesh/{shesh.dll,iconv.dll,charset.dll,licences} bindings/python/shesh
          pip wheel --no-deps -w dist -C wheel.cmake=false -C wheel.platlib=true .
          wheel tags --remove --platform-tag win_amd64 dist/*.whl
          cp build-windows/*.zip dist
      - uses: actions/upload-artifact@v4
        with: {name: windows, path: dist}

  windows:
    needs: build-windows
    runs-on: windows-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with: {python-version: '3.12'}
      - uses: actions/download-artifact@v4
        with: {name: windows, path: dist}
      - name: Try the zip and the wheel
        run: |
          python -m zipfile -e dist/*.zip 'build/with a space'
          python -m pip install dist/*.whl
          python tests/packages/try_release.py 'build/with a space/shesh'

  macos:
    runs-on: macos-15
    env:
      MACOSX_DEPLOYMENT_TARGET: '15.0' # that of Homebrew's libraries, which the wheel takes in
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with: {python-version: '3.12'}
      - name: Install the libraries
        run: |
          brew install cmake pkgconf jansson expat uchardet openblas libedit libmicrohttpd cmocka simde
          git clone --depth 1 --branch v1.14.0 https://github.com/DEShawResearch/random123 build/random123
          opt=$(brew --prefix)/opt
          echo "CMAKE_PREFIX_PATH=$opt/openblas:$opt/libedit:$opt/expat:$PWD/build/random123" >>"$GITHUB_ENV"
      - name: Build and test
        run: |
          cmake -S . -B build/test -DSHESH_TESTS=ON -DCMAKE_C_FLAGS="-isystem $(brew --prefix)/include"
          cmake --build build/test -j 3
          ctest --test-dir build/test -j 3 --output-on-failure
      - name: Make the wheel
        run: |
          python -m pip install delocate
          opt=$(brew --prefix)/opt licences=bindings/python/shesh/licences
          mkdir "$licences"
          cp "$opt/jansson/LICENSE" "$licences/jansson.txt"
          cp "$opt/expat/COPYING" "$licences/expat.txt"
          cp "$opt/uchardet/COPYING" "$licences/uchardet.txt"
          cp build/random123/LICENSE "$licences/Random123.txt"
          python -m pip wheel --no-deps -w build/wheel .
          delocate-wheel -w dist build/wheel/*.whl
      - name: Try them
        run: |
          python -m pip install dist/*.whl
          python tests/packages/try_release.py build/test
      - uses: actions/upload-artifact@v4
        with: {name: macos, path: dist}

  publish:
    if: github.ref_type == 'tag'
    needs: [linux, windows, macos]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with: {path: dist, merge-multiple: true}
      - run: gh release create "$GITHUB_REF_NAME" dist/* --draft --repo "$GITHUB_REPOSITORY"
        env:
          GH_TOKEN: ${{ github.token }}
