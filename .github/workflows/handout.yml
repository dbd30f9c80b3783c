name: Handout

on: [push, pull_request]

permissions: {}

jobs:
  test:
    runs-on: ubuntu-latest
    # Debian, because Ubuntu's chromium package only installs a snap.
    container: python:3.11-bookworm
    permissions:
      contents: read
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - run: bash .ci/run

  build:
    runs-on: ubuntu-latest
    permissions:
      contents: read
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - name: Install
        run: |
          sudo apt-get update -qq
          sudo apt-get install -y -qq libpango-1.0-0 libpangoft2-1.0-0 libharfbuzz-subset0
          python -m venv .venv
          .venv/bin/pip install -q -c .ci/constraints.txt -e .
      - name: Build
        run: .venv/bin/olcut --out out

      - if: github.event_name == 'pull_request'
        uses: actions/upload-artifact@v7
        with:
          name: report
          path: out
      - if: github.event_name == 'pull_request'
        uses: actions/checkout@v6
        with:
          ref: ${{ github.event.pull_request.base.sha }}
          path: base
          persist-credentials: false
      - name: Compare with the base
        if: github.event_name == 'pull_request'
        # The base runs its own code. If it is broken, its repair must still be able to pass.
        run: |
          python -m venv base/.venv
          if base/.venv/bin/pip install -q -c base/.ci/constraints.txt -e ./base &&
            base/.venv/bin/olcut --format json --out base/out; then
            .venv/bin/olcut diff base/out/results.json out/results.json >>"$GITHUB_STEP_SUMMARY"
          else
            echo "The base does not build, so there is nothing to compare." >>"$GITHUB_STEP_SUMMARY"
          fi

      - if: github.event_name == 'push' && github.ref == 'refs/heads/main'
        uses: actions/upload-pages-artifact@v4
        with:
          path: out

  publish:
    if: github.event_name == 'push' && github.ref == 'refs/heads/main'
    needs: [test, build]
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    concurrency: pages
    environment:
      name: github-pages
      url: ${{ steps.pages.outputs.page_url }}
    steps:
      - id: pages
        uses: actions/deploy-pages@v5
