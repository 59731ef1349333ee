site_name: chowder
site_description: HTML as found in the wild, to Markdown and XML
docs_dir: ..
site_dir: ../../build/site
exclude_docs: |
  /site/*
  !/site/style.css
use_directory_urls: false # So that the site also works when opened from disk.
hooks: [pages.py]
theme:
  name: readthedocs
  highlightjs: false # It would be loaded from another host.
  navigation_depth: 3
extra_css: [site/style.css]
markdown_extensions:
  - toc: { permalink: true }
  - attr_list
  - def_list
validation:
  omitted_files: warn
  absolute_links: warn
  unrecognized_links: warn
  anchors: warn

nav:
  - chowder: index.md
  - Tasks:
      - first-conversion.md
      - chunks.md
      - crawls.md
      - sites.md
      - filters.md
      - migrating.md
      - tagsoup.md
  - Reference:
      - output.md
      - main-content.md
      - sanitizer.md
      - parsing.md
      - inputs.md
      - records.md
      - command.md
      - api.md
      - examples.md
  - The project:
      - performance.md
      - CHANGELOG.md
      - CONTRIBUTING.md
      - architecture.md
