# Publishes the board to GitHub Pages. In the repository's settings, Pages must use GitHub Actions.
name: Pages

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read
  pages: write
  id-token: write

concurrency:
  group: pages

jobs:
  publish:
    runs-on: ubuntu-latest
    container: debian:12
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - uses: actions/checkout@v4
      - run: scripts/build-web
      - uses: actions/upload-pages-artifact@v3
        with:
          path: build-web/site
      - id: deploy
        uses: actions/deploy-pages@v4
